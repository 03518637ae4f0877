import { afterEach, describe, expect, it, vi } from 'vitest';
import { PROVIDERS, REASONING_SIGNATURE } from '../support/model-stand-in';
import { gate, MODEL_KEY, readOnly, resultsIn, createWorld } from './world';

const world = createWorld();
const PNG = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(300, 7)]).toString('base64');
const LONG = '9123456789012345677';
const orderStatus = {
  name: 'get_order_status',
  description: 'Looks up an order.',
  run: ({ order_id }: any) => `${order_id} has shipped`,
};
const floorPlan = {
  name: 'get_plan',
  run: () => ({
    content: [
      { type: 'text', text: 'floor plan' },
      { type: 'image', data: PNG, mimeType: 'image/png' },
    ],
  }),
};

afterEach(() => void vi.unstubAllEnvs());

describe.each(PROVIDERS)('an agent on %s', (provider) => {
  const model = { provider };

  it('calls a server tool and answers from its result', async () => {
    const chat = await world.chatWith([orderStatus], {
      model,
      tool: { name: 'shop', prompt: 'Order ids look like A-1.' },
      agent: { instructions: 'Be brief.' },
    });
    const { body } = await chat.ask('Where is A-1001?');

    expect(body).toEqual({
      conversationId: chat.id,
      content: 'Here is what I found: A-1001 has shipped',
      done: true,
      status: 'done',
      pending: [],
      notices: [],
    });
    const [first] = world.model.requests;
    expect(first).toMatchObject({
      provider,
      system: 'Be brief.\n\nOrder ids look like A-1.',
      tools: [{ name: 'shop__get_order_status', description: 'Looks up an order.' }],
    });
    expect(JSON.stringify(first!.headers)).toContain(MODEL_KEY);
    expect(await chat.executions()).toMatchObject([{ status: 'ok', source: 'agent', agentId: chat.agentId }]);
  });

  it('runs the calls of one step side by side', async () => {
    const [left, right] = [gate(), gate()];
    const meet = (own: typeof left, other: typeof left, text: string) => () => {
      own.open();
      return other.opened.then(() => text);
    };
    const chat = await world.chatWith(
      [
        { name: 'get_left', run: meet(left, right, 'L') },
        { name: 'get_right', run: meet(right, left, 'R') },
      ],
      { model },
    );
    world.model.script({ calls: [{ name: 'get_left' }, { name: 'get_right' }] });
    await chat.ask();
    expect(resultsIn(world.model.requests[1]!)).toEqual(['L', 'R']);
  });

  it('sends aliased arguments under their own names', async () => {
    const properties = {
      $limit: { type: 'integer' },
      'where[city]': { type: 'string' },
      span: { type: 'array', items: [{ type: 'string' }, { type: 'integer' }] },
    };
    const chat = await world.chatWith([{ name: 'find', inputSchema: { type: 'object', properties } }], {
      model,
    });
    world.model.script({
      calls: [{ name: 'find', arguments: { limit: 2, where_city: 'Oslo', span: ['week', 3] } }],
    });
    await chat.ask();
    expect(Object.keys(world.model.requests[0]!.tools[0]!.parameters.properties)).toEqual([
      'limit',
      'where_city',
      'span',
    ]);
    expect(chat.calls()[0].arguments).toEqual({ $limit: 2, 'where[city]': 'Oslo', span: ['week', 3] });
  });

  it('keeps a long integer exact through approval, the server, the model and the history', async () => {
    const chat = await world.chatWith([{ name: 'refund' }], { model, choice: { askFirst: ['refund'] } });
    chat.server.intercept(({ message }, response) => {
      if (message?.method !== 'tools/call') return false;
      const result = `{"content":[],"structuredContent":{"refunded":${LONG}}}`;
      return response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(`{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"result":${result}}`);
    });
    world.model.script({ calls: [{ name: 'refund', arguments: `{"order":${LONG}}` }] });

    const [pending] = (await chat.ask()).body.pending;
    expect(pending.text).toContain(`{"order":${LONG}}`);
    await chat.answer(pending.id, true);

    expect(chat.server.received('tools/call')[0]!.rawBody).toContain(`"order":${LONG}`);
    const replayed = world.model.requests[1]!;
    expect(resultsIn(replayed)).toEqual([`{"refunded":${LONG}}`]);
    expect(replayed.raw).toMatch(new RegExp(String.raw`"order\\?":${LONG}`));
    const history = (await world.api.get(chat.path)).text;
    expect(history).toContain(`"arguments":{"order":${LONG}}`);
    expect(history).toContain(`"structuredContent":{"refunded":${LONG}}`);
  });

  it('shows the long integers of a schema digit for digit, also under a pin that rounded them', async () => {
    const inputSchema = `{"type":"object","properties":{"shop":{"enum":[${LONG}]},"n":{"type":"integer","maximum":${LONG}}}}`;
    const chat = await world.chatWith([{ name: 'get_shop', inputSchema: JSON.parse(inputSchema) }], {
      model,
    });
    chat.server.intercept(({ message }, response) => {
      if (message?.method !== 'tools/list') return false;
      const result = `{"tools":[{"name":"get_shop","inputSchema":${inputSchema}}]}`;
      return response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(`{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"result":${result}}`);
    });
    const listed = await world.api.get(`/tools/${chat.toolId}/server-tools`);
    expect(listed.text).toContain(inputSchema);
    expect(listed.body.results).toMatchObject([{ changed: false, skippedReason: null }]);

    await chat.ask();
    const { raw } = world.model.requests[0]!;
    expect(raw).toContain(provider === 'google' ? `(enum: [${LONG}])` : `"enum":[${LONG}]`);
    expect(raw).toContain(`(maximum: ${LONG})`);
  });

  it('gives a picture as a picture, or a note to a model that takes none', async () => {
    for (const supportsImages of [true, false]) {
      const chat = await world.chatWith([floorPlan], { model: { provider, supportsImages } });
      world.model.script({ calls: [{ name: 'get_plan' }] });
      await chat.ask();
      const request = world.model.requests.at(-1)!;
      expect(request.images).toEqual(supportsImages ? [PNG] : []);
      expect(request.raw.split(PNG).length - 1).toBe(request.images.length);
      expect(resultsIn(request)[0]).toContain('floor plan\n[image: image/png]');
      expect((await chat.reply()).parts[0].result.content[1].data).toBe(PNG);
    }
  });

  it('returns reasoning to its own model, and to nobody else', async () => {
    const chat = await world.chatWith([{ name: 'get_time', ...readOnly }], {
      model: { provider, model: 'gpt-5' },
    });
    world.model.script({ reasoning: 'Private musing', calls: [{ name: 'get_time' }] });
    const events = await chat.send();
    await chat.send('Again');

    const proof = provider === 'openai_compatible' ? 'Private musing' : REASONING_SIGNATURE;
    expect(world.model.requests.map(({ raw }) => raw.includes(proof))).toEqual([false, true, true]);
    expect(JSON.stringify([events, await chat.messages()])).not.toMatch(/Private musing|signed-|hidden/);

    const other = PROVIDERS.find((name) => name !== provider);
    await world.api.patch(`/agents/${chat.agentId}`, { modelId: await world.addModel({ provider: other }) });
    expect((await chat.ask('Once more')).status).toBe(200);
    expect(world.model.requests.at(-1)!.raw).not.toMatch(/Private musing|signed-/);
    expect(resultsIn(world.model.requests.at(-1)!)).toEqual(['{}']);
  });

  it('reports a refused key without repeating it, and the next message works', async () => {
    const chat = await world.chatWith([orderStatus], { model });
    world.model.script({ failure: { status: 401, message: `Incorrect key: ${MODEL_KEY}` } });
    const { status, body } = await chat.ask();

    expect(status).toBe(502);
    expect(body).toEqual({
      code: 'MODEL_FAILED',
      message: "The provider answered HTTP 401. Check the model's key. It said: Incorrect key: [redacted]",
      data: { conversationId: chat.id },
    });
    expect(JSON.stringify([await chat.messages(), world.instance.logLines])).not.toContain(MODEL_KEY);
    expect((await chat.ask('Hello')).body.content).toBe('You said: Hello');
  });

  it('keeps the text of a stream that ends early, and calls it a failure', async () => {
    const chat = await world.chatWith([orderStatus], { model });
    world.model.script({ text: 'Half an', endsEarly: true });
    await chat.send();
    expect(await chat.reply()).toMatchObject({
      status: 'failed',
      parts: [{ text: 'Half an' }, { type: 'notice', kind: 'model_failed' }],
    });
  });

  it('hangs up on the model when the reply is stopped', async () => {
    const chat = await world.chatWith([orderStatus], { model });
    world.model.script({ text: ['So far', gate().opened] });
    const sending = chat.send();
    await expect.poll(async () => (await chat.reply())?.parts).toEqual([{ type: 'text', text: 'So far' }]);
    await world.api.post(`${chat.path}/stop`);

    expect((await sending).at(-1)).toMatchObject({ type: 'status', status: 'stopped' });
    await world.model.requests[0]!.closed;
    expect(await chat.reply()).toMatchObject({ status: 'stopped', parts: [{ text: 'So far' }] });
  });

  it('passes the model test with no key from the environment', async () => {
    for (const name of ['OPENAI_API_KEY', 'ANTHROPIC_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'])
      vi.stubEnv(name, 'from-the-environment');
    const id = await world.addModel({ provider, apiKey: null });
    world.model.script({ text: 'ready' }, { failure: { status: 404, message: 'No such model' } });

    expect((await world.api.post(`/models/${id}/test`)).body).toMatchObject({ ok: true, text: 'ready' });
    expect((await world.api.post(`/models/${id}/test`)).body).toMatchObject({
      ok: false,
      text: expect.stringContaining("Check the model's id"),
    });
    expect(JSON.stringify(world.model.requests[0]!.headers)).not.toContain('from-the-environment');
  });
});

it('asks OpenAI to store nothing, and not to make every argument required', async () => {
  await (await world.chatWith([orderStatus])).ask();
  expect(world.model.requests[0]!.body).toMatchObject({ store: false, tools: [{ strict: false }] });
});

it('tries again after a rate limit', async () => {
  const chat = await world.chatWith([orderStatus]);
  world.model.script({ failure: { status: 429, message: 'Slow down' } }, { text: 'Here I am' });
  expect((await chat.ask()).body.content).toBe('Here I am');
});

it('gives Google the largest schema that its package takes, and skips a larger one alone', async () => {
  const withFields = (name: string, count: number) => {
    const fields = Array.from({ length: count }, (_, index) => [
      `long_field_name_${index}`,
      { type: 'string' },
    ]);
    return { name, inputSchema: { type: 'object', properties: Object.fromEntries(fields) } };
  };
  const chat = await world.chatWith([withFields('get_large', 2400), withFields('get_larger', 2600)], {
    model: { provider: 'google' },
  });
  expect((await chat.ask()).body).toMatchObject({
    status: 'done',
    notices: [{ subject: 'Shop: get_larger' }],
  });
  expect(world.model.requests[0]!.tools).toMatchObject([{ name: 'get_large' }]);
});
