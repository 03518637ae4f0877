import { createHash } from 'node:crypto';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createWorld, readOnly, resultsIn } from '../chat/world';
import type { FixtureTool } from '../support/mcp-servers';
import { download, MB, PDF, PNG, uploadForm } from './samples';

const world = createWorld();
afterEach(() => vi.useRealTimers());

const LINK = { type: 'string', format: 'uri' };
const FORGED = 'https://forged.test/a.png';
const WITH_SKILL = { agent: { skills: ['private_storage'] } };

const taking = (name: string, properties: object, more: object = {}): FixtureTool => ({
  name,
  inputSchema: { type: 'object', properties: { note: { type: 'string' }, ...properties }, ...more },
  ...readOnly,
});
const SCAN = taking('scan', { imageUrl: LINK });
const upload = async (bytes: Buffer, name: string) => (await uploadForm(world.instance, bytes, name)).body;

async function chatWith(tools: FixtureTool[], options: object = WITH_SKILL) {
  const chat = await world.chatWith(tools, options);
  const show = (attachments: unknown[], content = 'Look') =>
    chat.ask('', { message: { content, attachments } });
  return {
    ...chat,
    show,
    /** Has the model make one call. Answers what the server received. */
    async callWith(attachments: unknown[], name: string, given: Record<string, unknown> = {}) {
      world.model.script({ calls: [{ name, arguments: given }] }, { text: 'Done.' });
      expect((await show(attachments)).status).toBe(200);
      return chat.calls().at(-1)?.arguments;
    },
    /** All that anyone but the server can see. */
    everythingShown: async () =>
      JSON.stringify([
        await chat.messages(),
        await chat.executions(),
        world.model.requests,
        world.instance.logLines,
      ]),
  };
}
const secretsOf = (url: string) => url.split('-').slice(-2);

describe('with the skill', () => {
  test('a server gets descriptors and a context, and can fetch the files', async () => {
    const contactId = await world.addContact('Customer', { sourceId: 'crm-7' });
    const tool = taking('claim', { image_url: LINK, file: { type: 'object' }, files: { type: 'array' } });
    const chat = await chatWith([tool], { ...WITH_SKILL, as: { contactId } });
    const [pdf, png] = [await upload(PDF, 'invoice.pdf'), await upload(PNG, 'damage.png')];
    const forged = { image_url: FORGED, file: { url: FORGED }, _context: { externalId: 'someone-else' } };
    const got = await chat.callWith([pdf.id, png], 'claim', { note: 'Broken', ...forged });

    const descriptor = {
      id: pdf.id,
      kind: 'document',
      mimeType: 'application/pdf',
      filename: 'invoice.pdf',
      sizeBytes: PDF.length,
      sha256: createHash('sha256').update(PDF).digest('hex'),
      url: expect.any(String),
      expiresAt: expect.any(String),
      delivery: 'signed_url',
    };
    const artifacts = [descriptor, expect.objectContaining({ id: png.id, url: got.image_url })];
    expect(got).toEqual({
      note: 'Broken',
      image_url: expect.any(String),
      file: descriptor,
      files: artifacts,
      _context: { source: 'agent', externalId: 'crm-7', artifacts: expect.arrayContaining(artifacts) },
    });
    expect([await download(got.image_url), await download(got.file.url)]).toEqual([PNG, PDF]);
    expect(Object.keys(world.model.requests[0]!.tools[0]!.parameters.properties)).toEqual(['note']);
  });

  test.each<[string, (link: string) => unknown]>([
    [
      'a result',
      (link) => ({
        content: [{ type: 'resource_link', name: link, uri: link }],
        structuredContent: { link },
        _meta: { link },
      }),
    ],
    ['a changed spelling', (link) => `${encodeURIComponent(link)} ${new URL(link).pathname}`],
    ['an error', (link) => Promise.reject(new Error(`Cannot read ${link}`))],
    [
      'a card',
      (link) => ({
        content: [
          {
            type: 'resource',
            resource: { uri: 'ui://scan', mimeType: 'text/html;profile=mcp-app', text: `<p>${link}</p>` },
          },
        ],
        _meta: { ui: { resourceUri: 'ui://scan' } },
      }),
    ],
  ])('a link that comes back in %s, now or in a later call, is of no use to anyone', async (_where, echo) => {
    let link = '';
    const chat = await chatWith([
      { ...SCAN, run: ({ imageUrl }) => echo((link = imageUrl)) },
      { ...taking('recall', {}), run: () => echo(link) },
    ]);
    await chat.callWith([await upload(PNG, 'a.png')], 'scan');
    expect(await chat.callWith([], 'recall', { note: 'Again' })).toEqual({ note: 'Again' });

    const cards = await world.instance.runtime.db.cardDocument.findMany();
    const shown = (await chat.everythingShown()) + JSON.stringify(cards);
    expect(shown).toContain('[redacted]');
    expect(shown).not.toContain(secretsOf(link)[0]);
    expect(await download(link)).toEqual(PNG);
  });

  test.each<[string, (html: string) => object]>([
    ['text', (text) => ({ text })],
    ['a blob', (html) => ({ blob: btoa(html) })],
  ])('nor does a link reach a card in a resource that is read as %s', async (_as, copyOf) => {
    const resources = { 'ui://scan': {} };
    const run: FixtureTool['run'] = ({ imageUrl }) => {
      resources['ui://scan'] = copyOf(`<p>Scan</p><img src="${imageUrl}">`);
      return 'Scanned.';
    };
    const tool = { ...SCAN, run, _meta: { ui: { resourceUri: 'ui://scan' } } };
    const chat = await chatWith([tool], { ...WITH_SKILL, resources });
    const { imageUrl } = await chat.callWith([await upload(PNG, 'a.png')], 'scan');

    const card = `${chat.path}/cards/${(await chat.reply()).parts[0].id}`;
    const [copy] = (await world.api.post(`${card}/resource`, { uri: 'ui://scan' })).body.contents;
    for (const html of [(await world.api.get(card)).body.html, copy.text ?? atob(copy.blob)]) {
      expect(html).toMatch(/^<p>Scan<.*\[redacted]/);
      expect(html).not.toContain(secretsOf(imageUrl)[0]);
    }
  });

  test('an approval names the file, and its link is signed once it is given', async () => {
    const chat = await chatWith([SCAN], { ...WITH_SKILL, choice: { askFirst: ['scan'] } });
    world.model.script({ calls: [{ name: 'scan', arguments: { imageUrl: FORGED } }] }, { text: 'Done.' });
    const [pending] = (await chat.show([await upload(PNG, 'passport.png')])).body.pending;
    expect(pending.text).toContain('[file: passport.png]');
    expect(pending.text).not.toContain('http');

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 30 * 60_000 });
    await chat.answer(pending.id, true);
    expect(await download(chat.calls()[0].arguments.imageUrl)).toEqual(PNG);
  });

  test('an approval is asked for again when its file has been deleted meanwhile', async () => {
    const chat = await chatWith([SCAN], { ...WITH_SKILL, choice: { askFirst: ['scan'] } });
    await chat.show([await upload(PNG, 'passport.png')]);
    const receipt = await upload(PNG, 'receipt.png');
    world.model.script({ calls: [{ name: 'scan' }] });
    const [pending] = (await chat.show([receipt])).body.pending;
    await world.api.delete(`/attachments/${receipt.id}`);
    expect((await chat.answer(pending.id, true)).body.pending).toMatchObject([
      { text: expect.stringContaining('passport.png') },
    ]);
    expect(chat.calls()).toEqual([]);
  });

  test('an approval does not pass to an earlier file of the same name', async () => {
    const chat = await chatWith([SCAN], { ...WITH_SKILL, choice: { askFirst: ['scan'] } });
    const [earlier, meant] = [await upload(PNG, 'image.png'), await upload(PNG, 'image.png')];
    await chat.show([earlier]);
    world.model.script({ calls: [{ name: 'scan' }] }, { text: 'Done.' });
    const [pending] = (await chat.show([meant])).body.pending;
    await world.api.delete(`/attachments/${meant.id}`);
    expect((await chat.answer(pending.id, true)).body.status).toBe('paused');
    expect(chat.calls()).toEqual([]);
    expect((await chat.answer(pending.id, true)).body.status).toBe('done');
    expect(chat.calls()).toHaveLength(1);
  });

  test("a server's question cannot show the link either", async () => {
    const run: FixtureTool['run'] = async ({ imageUrl }, { sendRequest }) => {
      const params = { message: `Keep ${imageUrl}?`, requestedSchema: { type: 'object', properties: {} } };
      return (await sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema)).action;
    };
    const chat = await chatWith([{ ...SCAN, run }]);
    world.model.script({ calls: [{ name: 'scan' }] });
    const [pending] = (await chat.show([await upload(PNG, 'a.png')])).body.pending;
    expect(pending.text).toContain('Keep [redacted]?');
    expect((await chat.answer(pending.id, true)).body.status).toBe('done');
  });

  test('a call gets the latest files of its own conversation, and an earlier one can be sent again', async () => {
    const chat = await chatWith([taking('keep', { files: { type: 'array' } })]);
    const idsFor = async (attachments: unknown[]) =>
      (await chat.callWith(attachments, 'keep', { files: [{ url: FORGED }] })).files?.map(
        ({ id }: any) => id,
      );
    const [first, second] = [await upload(PNG, '1.png'), await upload(PDF, '2.pdf')];
    await (await chatWith([SCAN])).show([await upload(PNG, 'elsewhere.png')]);

    expect(await idsFor([])).toBeUndefined();
    expect(await idsFor([first])).toEqual([first.id]);
    expect(await idsFor([second])).toEqual([second.id]);
    expect(await idsFor([])).toEqual([second.id]);
    expect(await idsFor([second, first])).toEqual([second.id, first.id]);
    await world.api.delete(`/attachments/${second.id}`);
    expect(await idsFor([])).toEqual([first.id]);
  });

  test('a call that requires a file of a missing kind is not sent, and the model is told why', async () => {
    const chat = await chatWith([taking('scan', { imageUrl: LINK }, { required: ['imageUrl'] })]);
    expect(await chat.callWith([await upload(PDF, 'a.pdf')], 'scan', { imageUrl: FORGED })).toBeUndefined();
    expect(resultsIn(world.model.requests.at(-1)!)).toEqual([
      expect.stringContaining('attach a file of the kind "image"'),
    ]);
    expect(await chat.executions()).toMatchObject([{ status: 'refused' }]);
  });

  test("a form's and a card's calls are filled too, whatever they put there", async () => {
    const tool = { ...SCAN, _meta: { ui: { resourceUri: 'ui://scan' } } };
    const chat = await chatWith([tool], {
      ...WITH_SKILL,
      resources: { 'ui://scan': { text: '<p>Scan</p>' } },
    });
    await chat.show([await upload(PNG, 'a.png')]);
    expect(Object.keys((await chat.catalog()).results[0].inputSchema.properties)).toEqual(['note']);
    const forged = { imageUrl: FORGED, _context: { source: 'forged' } };
    await chat.command('scan', forged);
    const [call] = (await chat.reply()).parts;
    const { text } = await world.api.post(`${chat.path}/cards/${call.id}/call`, {
      name: 'scan',
      arguments: forged,
    });

    const received = chat.calls().map((each) => each.arguments);
    expect(received.map(({ _context }) => _context)).toMatchObject([
      { source: 'playground', externalId: null },
      { source: 'card' },
    ]);
    for (const { imageUrl } of received) {
      expect(await download(imageUrl)).toEqual(PNG);
      for (const secret of secretsOf(imageUrl))
        expect(text + (await chat.everythingShown())).not.toContain(secret);
    }
  });
});

test('without the skill no server gets a file, and the argument is an ordinary one', async () => {
  const chat = await chatWith([SCAN], {});
  const given = { imageUrl: 'https://public.test/a.png' };
  expect(await chat.callWith([await upload(PNG, 'a.png')], 'scan', { ...given, _context: {} })).toEqual(
    given,
  );
  expect(world.model.requests[0]!.turns[0]!.text).toContain('Tools cannot be given these files.');
  expect(world.model.requests[0]!.tools[0]!.parameters.properties).toHaveProperty('imageUrl');
});

test('an agent keeps its skills until they are changed, and knows no others', async () => {
  const path = `/agents/${(await chatWith([SCAN])).agentId}`;
  expect((await world.api.patch(path, { name: 'Renamed' })).body.skills).toEqual(['private_storage']);
  expect((await world.api.patch(path, { skills: ['flying'] })).body.message).toContain('private_storage');
  expect((await world.api.patch(path, { skills: [] })).body.skills).toEqual([]);
});

describe('the model', () => {
  test.each(['openai', 'anthropic', 'google', 'openai_compatible'])(
    'of %s sees a picture, and is told of the rest',
    async (provider) => {
      const chat = await chatWith([SCAN], { model: { provider, supportsImages: true } });
      const huge = await upload(Buffer.concat([PNG, Buffer.alloc(4 * MB)]), 'huge.png');
      await chat.show([await upload(PNG, 'a.png'), await upload(PDF, 'b.pdf'), huge], '');
      const { images, turns } = world.model.requests[0]!;
      expect(images).toEqual([PNG.toString('base64')]);
      expect(turns[0]!.text).toMatch(
        /"a\.png" \(image.*shown below.*\n.*"b\.pdf" \(document.*not shown.*\n.*"huge\.png".*not shown/,
      );
      expect((await world.api.get(chat.path)).body.title).toBe('a.png');
    },
  );

  test('is only told of a picture that is wider than providers take', async () => {
    const wide = Buffer.from(PNG);
    wide.writeUInt32BE(9000, 16);
    const chat = await chatWith([SCAN]);
    await chat.show([await upload(wide, 'panorama.png'), await upload(PNG, 'small.png')]);
    expect(world.model.requests[0]!.images).toEqual([PNG.toString('base64')]);
    expect(world.model.requests[0]!.raw).toContain('panorama.png');
  });

  test('gets no picture when it takes none, once it has refused it, or once that is deleted', async () => {
    const blind = await chatWith([SCAN], { model: { supportsImages: false } });
    await blind.show([await upload(PNG, 'a.png')]);
    const chat = await chatWith([SCAN]);
    world.model.script({ failure: { status: 400, message: 'Bad image' } });
    await chat.show([await upload(PNG, 'refused.png')]);
    const kept = await upload(PNG, 'kept.png');
    await chat.show([kept]);
    await chat.ask();
    await world.api.delete(`/attachments/${kept.id}`);
    await chat.ask();
    expect(world.model.requests.map(({ images }) => images.length)).toEqual([0, 1, 1, 1, 0]);
  });
});

test('a message with a file that cannot be sent saves nothing', async () => {
  const [chat, other] = [await chatWith([SCAN]), await chatWith([SCAN])];
  const [good, taken] = [await upload(PNG, 'good.png'), await upload(PNG, 'taken.png')];
  await other.show([taken]);
  for (const bad of [taken.id, 'file_unknown']) {
    const message = { content: 'Look', attachments: [good.id, bad] };
    for (const conversation of [chat.id, undefined]) {
      const { status, body } = await chat.ask('', { message, conversation });
      expect([status, body.message]).toEqual([404, expect.stringContaining(bad)]);
    }
  }
  expect((await chat.show(Array(11).fill(good.id))).body.message).toContain('at most 10 files');
  expect((await chat.show([], ' ')).body.message).toContain('Write a message');
  expect(await chat.messages()).toEqual([]);
  expect((await world.api.get(`/conversations?agentId=${chat.agentId}`)).body.count).toBe(1);
  expect((await world.api.get(`/attachments/${good.id}`)).body.conversationId).toBeNull();
  expect((await world.api.get(`/attachments?conversationId=${other.id}`)).body.results).toMatchObject([
    { id: taken.id },
  ]);
});
