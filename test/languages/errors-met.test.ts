import { createServer as createTlsServer } from 'node:https';
import { expect, test } from 'vitest';
import { createReader } from '@/lib/console/i18n/sentences';
import english from '@/messages/en/errors.json';
import { loopbackCertificate } from '../support/certificate';
import { listenOnLoopback } from '../support/loopback';
import { closedAfterTest, sharedInstance } from '../support/suite';

const instance = sharedInstance({ PATCHBAY_INTERNAL_CIDRS: '127.0.0.1' });
const read = createReader(english);
const unmatched = (messages: string[]) =>
  [...new Set(messages.map((text) => read(text).rest))].filter(Boolean);

test('every refusal of bad input, by any operation, is made of known sentences', async () => {
  const { paths } = (await instance.api.get('/openapi.json')).body;
  const messages: string[] = [];
  for (const [path, methods] of Object.entries<any>(paths)) {
    for (const [method, { requestBody, parameters = [] }] of Object.entries<any>(methods)) {
      const fields = Object.keys(requestBody?.content['application/json']?.schema.properties ?? {});
      const queried = parameters.filter((each: any) => each.in === 'query');
      for (const bad of [undefined, '', '? '.repeat(300), -1.5, 1e15, [[]]]) {
        const body = method === 'get' ? undefined : Object.fromEntries(fields.map((name) => [name, bad]));
        const query = new URLSearchParams(bad ? queried.map(({ name }: any) => [name, String(bad)]) : []);
        const address = `${path.replaceAll(/\{\w+\}/g, 'unknown')}?${query}`;
        const answer = await instance.api.raw(method.toUpperCase(), address, body);
        if (answer.ok) {
          await answer.body?.cancel();
          continue;
        }
        const { message, data } = await answer.json();
        messages.push(message, ...Object.values<string>(data?.fields ?? {}));
      }
    }
  }
  expect(new Set(messages).size).toBeGreaterThan(100);
  expect(unmatched(messages)).toEqual([]);
});

test('so is the reason why a server cannot be added', async () => {
  const answering = (status: number, headers: Record<string, string>, body = '') =>
    listenOnLoopback((_request, response) => response.writeHead(status, headers).end(body));
  const certificate = await loopbackCertificate();
  const servers = await Promise.all([
    ...[401, 404, 429, 500].map((status) => answering(status, {}, 'Not now. Come back later.')),
    answering(200, { 'content-type': 'text/html' }, '<p>Hello'),
    answering(200, { 'content-type': 'application/json' }, '{'),
    answering(302, { location: '/sign-in' }),
    answering(307, { location: '/mcp' }),
    listenOnLoopback(({ socket }) => socket.destroy()),
    listenOnLoopback(createTlsServer(certificate), 'https'),
  ]);
  const messages: string[] = [];
  for (const { origin } of servers.map(closedAfterTest)) {
    const { body } = await instance.api.post('/tools', { displayName: 'Faulty', mcpUrl: `${origin}/mcp` });
    expect(body.code).toBe('CONNECTION_FAILED');
    messages.push(body.message);
  }
  expect(unmatched(messages)).toEqual([]);
});
