import { expect, test } from 'vitest';
import { PER_MINUTE } from '@/lib/features/widget/limits';
import { PNG, uploadForm } from '../files/samples';
import { addProtected } from '../oauth/world';
import { queryPostgres } from '../support/database';
import { sharedReplicas } from '../support/replicas';
import { ADMIN } from '../support/rest-client';
import { admitVisitor, widgetClient } from '../support/widget';

const cluster = sharedReplicas();

/** Sends them all at once, and answers how many were not refused for their rate. */
async function passing(count: number, send: (at: number) => Promise<{ status: number }>) {
  const answers = await Promise.all(Array.from({ length: count }, (_, at) => send(at)));
  expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
  return answers.filter(({ status }) => status !== 429).length;
}

test('wrong passwords count together, also on a replica that starts later, and are stored without the email', async () => {
  const signIn = (at: number, password: string, address = '127.0.0.1') =>
    cluster.replicas[at]!.host.signIn({
      email: ADMIN.email,
      password,
      headers: new Headers({ 'x-patchbay-client-address': address }),
    });
  expect(await passing(16, (at) => signIn(at % 2, 'guess').catch((error) => error))).toBe(10);
  await cluster.add();
  await expect(signIn(2, ADMIN.password)).rejects.toMatchObject({ code: 'TOO_MANY_REQUESTS' });
  expect(await signIn(2, ADMIN.password, '127.0.0.9')).toBeTypeOf('string');

  const keys = await queryPostgres(cluster.databaseUrl, 'SELECT key FROM patchbay_limits.counters');
  expect(keys.length).toBeGreaterThan(0);
  expect(JSON.stringify(keys)).not.toMatch(/admin|127\.0/);
});

test('wrong confirmation codes count together', async () => {
  const { confirm } = await addProtected({ ...cluster.replicas[0], api: cluster.api });
  expect(await passing(16, () => confirm('AAAA-AAAA'))).toBe(10);
});

test("a visitor's messages count together", async () => {
  const { id: agentId } = await cluster.api.create('/agents', { name: 'Agent', slug: 'agent', tools: [] });
  const { id } = await cluster.api.create('/inboxes', { name: 'Support', agentId, allowsAnonymous: true });
  const api = widgetClient(cluster.url, (await admitVisitor(cluster.url, id)).token);
  const send = () => api.post('/conversations', { agentId });
  expect(await passing(36, send)).toBe(PER_MINUTE.message.visitor);
  expect(Number((await send()).headers.get('retry-after'))).toBeGreaterThan(0);
});

test("a file's downloads count together", async () => {
  const { body } = await uploadForm(cluster, PNG, 'dot.png');
  expect(await passing(70, () => fetch(body.url, { method: 'HEAD' }))).toBe(60);
});

test("an organization's doctor runs count together", async () => {
  // With no address a run ends at once, and counts like any other.
  expect(await passing(130, () => cluster.api.post('/doctor', {}))).toBe(120);
});
