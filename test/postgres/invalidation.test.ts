import { randomUUID } from 'node:crypto';
import { createServer } from 'node:https';
import { describe, expect, test } from 'vitest';
import { addContact, addGateway, wireClient } from '../gateway/world';
import { loopbackCertificate } from '../support/certificate';
import type { Instance } from '../support/instance';
import { listenOnLoopback } from '../support/loopback';
import { startMcpServer } from '../support/mcp-servers';
import { sharedReplicas, startReplicas } from '../support/replicas';
import { restClient } from '../support/rest-client';
import { addFixture, closedAfterTest } from '../support/suite';
import { startRelay } from './database-relay';

const cluster = sharedReplicas();
const BUS = 'patchbay bus';

/** The first new outcome, or that of an attempt begun a second after the change, however long its answer takes. */
async function outcomeAfter<Outcome>(changedAt: number, before: Outcome, attempt: () => Promise<Outcome>) {
  for (;;) {
    const isLast = performance.now() - changedAt >= 1000;
    const outcome = await attempt();
    if (isLast || outcome !== before) return outcome;
  }
}

/** Each replica's outcome before the change, which fills its caches, and within a second of it. */
async function around<Outcome>(
  change: () => Promise<unknown>,
  attempt: (replica: Instance) => Promise<Outcome>,
  replicas: Instance[] = cluster.replicas,
) {
  const before = await Promise.all(replicas.map(attempt));
  await change();
  const now = performance.now();
  return Promise.all(
    replicas.map(async (each, at) => [before[at], await outcomeAfter(now, before[at], () => attempt(each))]),
  );
}

const onBoth = (before: unknown, after: unknown) => [
  [before, after],
  [before, after],
];

async function addKey({ api }: Instance) {
  const { id, key } = await api.create('/api-keys', { name: 'Short-lived', role: 'admin' });
  return { id, use: async ({ url }: Instance) => (await restClient(url, key).get('/tools')).status };
}

const echoOf =
  (path: string, more = {}) =>
  async ({ api }: Instance) => {
    const { status, body } = await api.post(`${path}/call`, { name: 'echo', arguments: {}, ...more });
    return body.code ?? status;
  };

describe('on both replicas, within a second', () => {
  test('a revoked key stops working', async () => {
    const [a] = cluster.replicas;
    const { id, use } = await addKey(a);
    const change = () => a.api.delete(`/api-keys/${id}`);
    expect(await around(change, use)).toEqual(onBoth(200, 401));
  });

  test('a deleted credential is no longer sent, and its session is closed', async () => {
    const [a] = cluster.replicas;
    const { tool, path, server } = await addFixture(a, [{ name: 'echo' }], { authSubject: 'contact' });
    const { contactId } = await a.api.create('/setup-contact-credentials', {
      sourceId: randomUUID(),
      mcpCredentials: [{ toolId: tool.id, headers: { Authorization: 'Bearer of-the-customer' } }],
    });
    const change = () => a.api.delete(`/contacts/${contactId}/mcp-credentials/${tool.id}`);
    expect(await around(change, echoOf(path, { contactId }))).toEqual(onBoth(200, 'AUTHORIZATION_REQUIRED'));
    const ended = () =>
      server.requests.filter(({ httpMethod, headers }) => httpMethod === 'DELETE' && headers.authorization);
    await expect.poll(ended, { timeout: 10_000 }).toHaveLength(2);
  });

  test('a disabled server tool is refused', async () => {
    const [a] = cluster.replicas;
    const { path } = await addFixture(a, [{ name: 'echo' }, { name: 'other' }]);
    const change = () => a.api.patch(path, { mcpAllowedTools: ['other'] });
    expect(await around(change, echoOf(path))).toEqual(onBoth(200, 'TOOL_NOT_ALLOWED'));
  });

  test('the gateway follows an agent, and forgets an erased contact', async () => {
    const [a] = cluster.replicas;
    const { tool } = await addFixture(a, [{ name: 'echo' }]);
    const { agent, authorization } = await addGateway(a, [tool.id]);
    const contact = await addContact(a);
    const on = ({ url }: Instance) => wireClient(`${url}/mcp/${agent.slug}`, { authorization });

    const ping = async (each: Instance) => (await on(each).as(contact.header).rpc('ping')).status;
    expect(await around(() => a.api.delete(`/contacts/${contact.id}`), ping)).toEqual(onBoth(200, 400));
    const count = async (each: Instance) => (await on(each).names()).length;
    expect(await around(() => a.api.patch(`/agents/${agent.id}`, { tools: [] }), count)).toEqual(
      onBoth(1, 0),
    );
  });

  test('a certificate exception begins and ends', async () => {
    const [a] = cluster.replicas;
    const pair = await loopbackCertificate();
    const { handler } = closedAfterTest(await startMcpServer([{ name: 'echo' }]));
    const { port } = closedAfterTest(await listenOnLoopback(createServer(pair, handler), 'https'));
    const exception = { trust: 'pinned', certificate: pair.cert, hostname: 'localhost' };
    const { id } = await a.api.create('/certificate-exceptions', exception);
    const tool = await a.api.create('/tools', {
      displayName: 'Private',
      mcpUrl: `https://localhost:${port}/mcp`,
    });
    const change = () => a.api.delete(`/certificate-exceptions/${id}`);
    expect(await around(change, echoOf(`/tools/${tool.id}`))).toEqual(onBoth(200, 'UPSTREAM_FAILED'));
  });
});

describe('a revoked key stops working on a replica that missed the news', () => {
  async function startApart() {
    const relays: { close: () => void }[] = [];
    closedAfterTest({ close: () => relays.forEach((relay) => relay.close()) });
    const own = closedAfterTest(await startReplicas(1));
    const relay = await startRelay(own.databaseUrl);
    relays.push(relay);
    const [near, far] = [own.replicas[0], await own.add({ DATABASE_URL: relay.url })];
    async function revoke(meanwhile: () => unknown) {
      const { id, use } = await addKey(near);
      const change = async () => (await meanwhile(), near.api.delete(`/api-keys/${id}`));
      return (await around(change, use, [far]))[0];
    }
    return { near, far, relay, revoke };
  }

  test('because its listening connection was closed', async () => {
    const { relay, revoke } = await startApart();
    for (let round = 0; round < 3; round++) expect(await revoke(() => relay.cut(BUS))).toEqual([200, 401]);
  });

  test('because its listening connection fell silent, for as long as that lasts', async () => {
    const { near, far, relay, revoke } = await startApart();
    expect(await revoke(() => relay.swallow(BUS))).toEqual([200, 401]);
    expect(await revoke(() => {})).toEqual([200, 401]);
    expect(far.logLines.join()).toContain('does not hear the others');

    far.logLines.length = 0;
    relay.mend();
    await expect.poll(() => far.logLines.join(), { timeout: 20_000 }).toContain('hears the others again');
    const heard = new Promise((resolve) => far.runtime.changes.on('agent', resolve));
    near.runtime.changes.emit('agent', 'agent_1');
    expect(await heard).toBe('agent_1');
  });

  test('because the answer to the commit was lost, so that nothing was announced', async () => {
    const { near, far, relay } = await startApart();
    const { id, use } = await addKey(near);
    async function change() {
      void relay.loseAnswerTo('COMMIT').then((cut) => cut());
      expect((await far.api.delete(`/api-keys/${id}`)).body.code).toBe('STORAGE_UNAVAILABLE');
      expect(await near.runtime.db.apiKey.count({ where: { id } })).toBe(0);
    }
    expect(await around(change, use, [near, far])).toEqual(onBoth(200, 401));
  });

  test('because the other replica died between its commit and its announcement', async () => {
    const { near, far } = await startApart();
    const { id, use } = await addKey(near);
    expect(await use(far)).toBe(200);
    await near.runtime.db.apiKey.delete({ where: { id } });
    await near.stop();
    await expect.poll(() => use(far), { timeout: 10_000 }).toBe(401);
  });
});
