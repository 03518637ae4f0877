import { UrlElicitationRequiredError } from '@modelcontextprotocol/sdk/types.js';
import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { describe, expect, test } from 'vitest';
import { GENERATIONS, startAskingServer } from '../support/asking-servers';
import { serveMcp, startMcpServer } from '../support/mcp-servers';
import { closedAfterTest, gate, sharedInstance } from '../support/suite';
import { CLIENTS, connect, type ClientKind } from './official-clients';
import { CARD_URI, startShop } from './shop-servers';
import { addGateway, textOf } from './world';

const instance = sharedInstance();

const FORM = {
  message: 'How many guests?',
  requestedSchema: {
    type: 'object',
    properties: { guests: { type: 'integer', minimum: 1 } },
    required: ['guests'],
  },
};
const LINK = { message: 'Pay the deposit.', url: 'https://pay.example/deposit?room=7' };
const FILLED = { action: 'accept', content: { guests: 2 } };

/** One kind of client, connected to a server through the gateway. `directly` connects another to the server itself. */
async function through(kind: ClientKind, mcpUrl: string, options: Parameters<typeof connect>[2] = {}) {
  const tool = await instance.api.create('/tools', { displayName: 'Server', mcpUrl });
  const { url, authorization } = await addGateway(instance, [tool.id]);
  return {
    client: await connect(kind, url, { ...options, headers: { authorization } }),
    directly: (as = kind) => connect(as, mcpUrl, { ...options, mayFallBack: true }),
    toolId: tool.id as string,
    statuses: async () =>
      (await instance.api.get(`/executions?toolId=${tool.id}`)).body.results.map((row: any) => row.status),
  };
}

describe.each(CLIENTS)('%s', (kind) => {
  describe.each(GENERATIONS)('and a server of %s', (generation) => {
    async function shop() {
      const server = closedAfterTest(await startShop(generation));
      return { ...(await through(kind, server.url)), seen: server.seen };
    }
    async function rooms(rounds: object[][], options: Parameters<typeof connect>[2]) {
      const server = closedAfterTest(await startAskingServer(generation, rounds));
      return { ...(await through(kind, server.url, options)), seen: server.seen };
    }

    test('lists, calls and reads a card as it would directly', async () => {
      const { client, directly, toolId } = await shop();
      const direct = await directly();
      const asOwn = (value: unknown) =>
        JSON.parse(JSON.stringify(value).replaceAll(`ui://${toolId}/`, 'ui://'));
      expect(client.capabilities).toMatchObject({ extensions: { 'io.modelcontextprotocol/ui': {} } });

      const listed = await client.list();
      expect(asOwn(listed)).toEqual(await direct.list());
      const args = { id: 'A-1', note: null };
      expect(await client.call('get_order', args)).toEqual(await direct.call('get_order', args));
      expect(await client.call('get_missing')).toEqual(await direct.call('get_missing'));

      const uri = listed.find(({ name }) => name === 'show_order')._meta.ui.resourceUri;
      expect(uri).toBe(`ui://${toolId}/shop/order.html`);
      expect(await client.read(uri)).toEqual([{ ...(await direct.read(CARD_URI))[0], uri }]);
    });

    test('gets progress while the call runs', async () => {
      const { client, seen } = await shop();
      const reports: unknown[] = [];
      const onprogress = (report: unknown) => reports.push(report) === 2 && seen.packed.open();
      expect(textOf(await client.call('pack_order', {}, { onprogress }))).toBe('Packed');
      expect(reports).toEqual([1, 2].map((progress) => ({ progress, total: 2, message: `Box ${progress}` })));
    });

    test('cancels a call at the server, and goes on', async () => {
      const { client, seen, statuses } = await shop();
      const stop = new AbortController();
      const call = client.call('wait_for_stock', {}, { signal: stop.signal });
      await expect.poll(() => seen.waiting, { timeout: 15_000 }).toBe(1);
      stop.abort();
      await expect(call).rejects.toThrow(/abort/i);
      await expect.poll(() => seen.cancelled, { timeout: 15_000 }).toBe(1);
      expect((await client.call('get_order', { id: 'A' })).structuredContent.id).toBe('A');
      expect(await statuses()).toEqual(['ok', 'unknown']);
    });

    test('answers forms and links over several rounds', async () => {
      const asked: any[] = [];
      const answer = (question: any) => (
        asked.push(question),
        question.url ? { action: 'accept' } : asked.length === 1 ? FILLED : { action: 'decline' }
      );
      const { client, directly, statuses } = await rooms([[FORM, LINK], [FORM]], { answer });
      const result = await client.call('book_room');
      expect(asked).toMatchObject([FORM, { ...LINK, mode: 'url' }, FORM]);
      expect(JSON.parse(textOf(result))).toEqual([FILLED, { action: 'accept' }, { action: 'decline' }]);
      expect((await statuses()).filter((status: string) => status !== 'input_required')).toEqual(['ok']);

      // Directly, a server of 2026-07-28 can ask only a client of that revision.
      asked.length = 0;
      const direct = await directly(generation === '2026-07-28' ? 'SDK 2 at 2026-07-28' : kind);
      expect(result).toEqual(await direct.call('book_room'));
    });

    test('is never asked what it cannot answer', async () => {
      const formsOnly = await rooms([[FORM, LINK]], { answer: () => FILLED, modes: { form: {} } });
      expect(JSON.parse(textOf(await formsOnly.client.call('book_room')))).toEqual([
        FILLED,
        { action: 'cancel' },
      ]);
      const nothing = await rooms([[FORM]], {});
      expect(JSON.parse(textOf(await nothing.client.call('book_room')))).toEqual([{ action: 'cancel' }]);
    });
  });

  test('opens the link that an older server demands in an error, and gets the result', async () => {
    let hasPaid = false;
    function run() {
      if (hasPaid) return 'Booked';
      throw new UrlElicitationRequiredError([{ mode: 'url', elicitationId: 'one', ...LINK }]);
    }
    const server = closedAfterTest(await startMcpServer([{ name: 'book_room', run }]));
    const answer = ({ url }: any) => ((hasPaid = url === LINK.url), { action: 'accept' });
    const { result } = await (
      await addGateway(instance, [(await through(kind, server.url)).toolId])
    ).call('book_room');
    expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(LINK.url) }] });
    expect(textOf(await (await through(kind, server.url, { answer })).client.call('book_room'))).toBe(
      'Booked',
    );
  });

  test('two clients that are asked at once each give their own answer', async () => {
    const server = closedAfterTest(await startAskingServer('2025-11-25', [[FORM]]));
    const tool = await instance.api.create('/tools', { displayName: 'Rooms', mcpUrl: server.url });
    const { url, authorization } = await addGateway(instance, [tool.id]);
    const bothAsked = gate();
    let asked = 0;
    async function book(guests: number) {
      async function answer() {
        if (++asked === 2) bothAsked.open();
        await bothAsked.opened;
        return { action: 'accept', content: { guests } };
      }
      const client = await connect(kind, url, { headers: { authorization }, answer });
      return JSON.parse(textOf(await client.call('book_room')))[0].content?.guests;
    }
    expect(await Promise.all([book(1), book(2)])).toEqual([1, 2]);
  });

  test('gets from server-everything what it would get directly', async () => {
    const server = closedAfterTest(await serveMcp(() => createEverything().server));
    const answer = () => ({ action: 'accept', content: { name: 'Customer', check: true } });
    const { client, directly } = await through(kind, server.url, { answer });
    const direct = await directly();
    const modelName = (name: string) => name.replaceAll('-', '_');

    // Tasks are not offered, so neither is a server tool that runs only as one.
    const expected = (await direct.list())
      .filter(({ execution }) => execution?.taskSupport !== 'required')
      .map(({ execution: _tasks, ...tool }) => ({ ...tool, name: modelName(tool.name) }));
    expect(await client.list()).toEqual(expected);

    for (const [name, args] of Object.entries({
      echo: { message: 'こんにちは' },
      'get-sum': { a: 0.1, b: 'not a number' },
      'get-tiny-image': {},
      'get-annotated-message': { messageType: 'error', includeImage: true },
      'get-structured-content': { location: 'Chicago' },
      'get-resource-links': { count: 2 },
      'trigger-elicitation-request': {},
    })) {
      expect(await client.call(modelName(name), args)).toEqual(await direct.call(name, args));
    }

    const reports: unknown[] = [];
    await client.call(
      'trigger_long_running_operation',
      { duration: 0.3, steps: 3 },
      { onprogress: (report: unknown) => reports.push(report) },
    );
    expect(reports[0]).toEqual({ progress: 1, total: 3 });
  });
});
