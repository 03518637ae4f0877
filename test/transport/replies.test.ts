import type { ServerResponse } from 'node:http';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { addFixture, sharedInstance } from '../support/suite';
import { answering, AS_EVENTS, AS_JSON, rpcReply, textResult } from '../support/wire';

const instance = sharedInstance();
type Answer = (response: ServerResponse, message: any) => unknown;

/** Makes one write, which the server answers in this way. It must never be sent twice. */
async function writeAnswered(answer: Answer) {
  const { server, call, executions } = await addFixture(instance, [{ name: 'create_one' }]);
  server.intercept(answering('tools/call', answer));
  const { body } = await call('create_one');
  expect(server.received('tools/call')).toHaveLength(1);
  const [{ status }] = await executions();
  server.intercept(undefined);
  expect((await call('create_one')).status).toBe(200);
  return { ...body, logged: status, server };
}

const snow = (id: unknown) => rpcReply(id, textResult('雪'));
const sent =
  (headers: Record<string, string>, body: (id: number) => string | Buffer, status = 200): Answer =>
  (response, { id }) =>
    response.writeHead(status, headers).end(body(id));
const encoded = (encoding: string, encode: (text: string) => Buffer): Answer =>
  sent({ ...AS_JSON, 'content-encoding': encoding }, (id) => encode(snow(id)));
const byteByByte =
  (events: (reply: string) => string): Answer =>
  async (response, { id }) => {
    response.writeHead(200, AS_EVENTS);
    for (const byte of Buffer.from(events(snow(id))))
      await new Promise((written) => response.write(Buffer.of(byte), () => setImmediate(written)));
    response.end();
  };
const LOG_LINE = '{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"x"}}';

describe('a reply is read', () => {
  test.each<[string, Answer]>([
    ['with CRLF and no event name', byteByByte((reply) => `data: ${reply}\r\n\r\n`)],
    ['with CR alone', byteByByte((reply) => `event: message\rdata: ${reply}\r\r: end\r`)],
    ['with no space after the colon', byteByByte((reply) => `event:message\ndata:${reply}\n\n`)],
    ['after a byte order mark', byteByByte((reply) => `\uFEFFdata: ${reply}\n\n`)],
    ['over several data lines', byteByByte((reply) => `data: ${reply.replaceAll(',', ',\ndata: ')}\n\n`)],
    [
      'after comments, empty events and events of other kinds',
      byteByByte((reply) => `: hello\n\ndata:\n\nevent: ping\ndata: 12:00\n\nretry: x\n\ndata: ${reply}\n\n`),
    ],
    ['after a notification', sent(AS_EVENTS, (id) => `data: ${LOG_LINE}\n\ndata: ${snow(id)}\n\n`)],
    ['after an event that is not JSON', sent(AS_EVENTS, (id) => `data: starting\n\ndata: ${snow(id)}\n\n`)],
    ['before a closing [DONE]', sent(AS_EVENTS, (id) => `data: ${snow(id)}\n\ndata: [DONE]\n\n`)],
    [
      'after the reply to another request',
      sent(AS_EVENTS, (id) => `data: ${rpcReply(9999, textResult('other'))}\n\ndata: ${snow(id)}\n\n`),
    ],
    [
      'from a stream that then stays open',
      (response, { id }) => response.writeHead(200, AS_EVENTS).write(`data: ${snow(id)}\n\n`),
    ],
    [
      'as events with a charset',
      sent({ 'content-type': 'Text/Event-Stream; charset=UTF-8' }, (id) => `data: ${snow(id)}\n\n`),
    ],
    ['as JSON with a charset', sent({ 'content-type': 'Application/JSON; charset=UTF-8' }, snow)],
    ['as JSON after a byte order mark', sent(AS_JSON, (id) => `\uFEFF${snow(id)}\r\n`)],
    ['as a batch', sent(AS_JSON, (id) => `[${LOG_LINE},${snow(id)}]`)],
    ['with its id as a string', sent(AS_JSON, (id) => snow(`${id}`))],
    ['with a null error beside it', sent(AS_JSON, (id) => snow(id).replace('{', '{"error":null,'))],
    ['with the status 201', sent(AS_JSON, snow, 201)],
    ['in gzip', encoded('gzip', gzipSync)],
    ['in deflate', encoded('deflate', deflateSync)],
    ['in Brotli', encoded('br', brotliCompressSync)],
    [
      'as events in gzip',
      sent({ ...AS_EVENTS, 'content-encoding': 'GZIP' }, (id) => gzipSync(`data: ${snow(id)}\n\n`)),
    ],
    [
      'after early hints',
      (response, { id }) => {
        response.writeEarlyHints({ link: '</a.css>; rel=preload' });
        response.writeHead(200, AS_JSON).end(snow(id));
      },
    ],
    [
      'in HTTP/1.0, ended by closing',
      (response, { id }) =>
        response.socket!.end(`HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n${snow(id)}`),
    ],
  ])('%s', async (_how, answer) => {
    expect(await writeAnswered(answer)).toMatchObject({ modelText: '雪', logged: 'ok' });
  });
});

describe('a write may have run, and says so at once, after', () => {
  test.each<[string, Answer]>([
    ['a 500', sent({}, () => 'Oops', 500)],
    ['a 502', sent({}, () => '<h1>Bad Gateway</h1>', 502)],
    ['a 504', sent({}, () => '', 504)],
    ['a 303 to a page', sent({ location: '/done' }, () => '', 303)],
    ['an HTML page', sent({ 'content-type': 'text/html' }, () => '<h1>Done</h1>')],
    ['half of a JSON text', sent(AS_JSON, (id) => snow(id).slice(0, 40))],
    ['an empty body', sent(AS_JSON, () => '')],
    ['the reply to another request', sent(AS_JSON, () => snow(9999))],
    ['a stream without the reply', sent(AS_EVENTS, () => `data: ${LOG_LINE}\n\n`)],
    ['a result that is no object', sent(AS_JSON, (id) => rpcReply(id, 'done'))],
    ['broken gzip', sent({ ...AS_JSON, 'content-encoding': 'gzip' }, snow)],
    [
      'a result nested 100,000 deep',
      sent(AS_JSON, (id) =>
        rpcReply(id, { content: [], structuredContent: { a: 'deep' } }).replace(
          '"deep"',
          '['.repeat(1e5) + ']'.repeat(1e5),
        ),
      ),
    ],
    ['something that is not HTTP', (response) => response.socket!.end('SSH-2.0-OpenSSH\r\n')],
    [
      'the error for a closed connection',
      sent(AS_JSON, (id) =>
        JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32_000, message: 'Connection closed' } }),
      ),
    ],
  ])(
    '%s',
    async (_what, answer) => {
      expect(await writeAnswered(answer)).toMatchObject({
        code: 'UPSTREAM_FAILED',
        message: expect.stringMatching(/may have run/),
        logged: 'unknown',
      });
    },
    20_000,
  );
});

test.each([400, 403, 409, 413, 422, 429])(
  'a write that gets %i has failed, in the words of the server',
  async (status) => {
    expect(await writeAnswered(sent({}, () => 'Not today', status))).toMatchObject({
      message: expect.stringMatching(new RegExp(`HTTP ${status}.*Not today$`)),
      logged: 'failed',
    });
  },
);

test.each([
  ['ping', { result: {} }],
  ['sampling/createMessage', { error: { code: -32_601 } }],
  ['roots/list', { error: { code: -32_601 } }],
])("the server's own %s during a call is answered", async (method, expected) => {
  const { server, call } = await addFixture(instance, [{ name: 'create_one' }]);
  const answer = () => server.requests.find(({ message }) => message?.id === 'own')?.message;
  server.intercept(
    answering('tools/call', async (response, { id }) => {
      response
        .writeHead(200, AS_EVENTS)
        .write(`data: ${JSON.stringify({ jsonrpc: '2.0', id: 'own', method })}\n\n`);
      await expect.poll(answer, { timeout: 10_000 }).toBeDefined();
      response.end(`data: ${snow(id)}\n\n`);
    }),
  );
  expect((await call('create_one')).body.modelText).toBe('雪');
  expect(answer()).toMatchObject(expected);
});

describe('what a write answered is not thrown away for', () => {
  const made = { type: 'text', text: 'Made' };
  test.each<[string, object]>([
    ['a block of an unknown type', { content: [made, { type: 'video', url: 'https://films.example/1' }] }],
    ['an image without its type', { content: [made, { type: 'image', data: 'AAAA' }] }],
    ['annotations that are out of range', { content: [{ ...made, annotations: { priority: 5 } }] }],
    ['having no content', { structuredContent: { state: 'Made' } }],
    ['structured content that is a list', { content: [made], structuredContent: [1] }],
    ['fields of its own', { content: [{ ...made, extra: 1 }], took: 3 }],
  ])('%s', async (_what, result) => {
    expect(await writeAnswered(sent(AS_JSON, (id) => rpcReply(id, result)))).toMatchObject({
      modelText: expect.stringContaining('Made'),
      logged: 'ok',
    });
  });
});
