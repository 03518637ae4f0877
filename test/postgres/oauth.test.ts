import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { addContact, addProtected } from '../oauth/world';
import { queryPostgres } from '../support/database';
import type { Instance } from '../support/instance';
import { openCallback } from '../support/oauth-server';
import { sharedReplicas } from '../support/replicas';
import { gate } from '../support/suite';

const cluster = sharedReplicas();
const SOON = { timeout: 10_000 };

async function addDesk() {
  const desk = await addProtected(cluster.replicas[0]);
  async function whoami({ api }: Instance): Promise<string> {
    const { body } = await api.post(`${desk.path}/call`, {
      name: 'whoami',
      arguments: {},
      contactId: desk.contactId,
    });
    return body.modelText ?? body.code;
  }
  const onBoth = () => Promise.all(cluster.replicas.map(whoami));
  return { ...desk, whoami, onBoth };
}

test('a flow that starts on one replica ends on the other, and both follow the grant to its end', async () => {
  const [a, b] = cluster.replicas;
  const desk = await addDesk();
  const { path, contactId } = desk;
  expect(await desk.onBoth()).toEqual(['AUTHORIZATION_REQUIRED', 'AUTHORIZATION_REQUIRED']);

  for (const login of ['ada', 'ben']) {
    const { url } = await a.api.create(`${path}/authorize`, { contactId });
    const { pathname, search } = await desk.authority.authorize(url, { login });
    const { body } = await openCallback(b.url + pathname + search);
    expect((await openCallback(a.url + pathname + search)).body.code).not.toBe(body.code);
    await b.api.create(`${path}/authorize/confirm`, { contactId, code: body.code });
    await expect.poll(desk.onBoth, SOON).toEqual([login, login]);
  }
  expect(desk.counts.exchanges).toBe(2);

  // Were it revoked, the provider would do Patchbay's work.
  desk.authority.settings.intercept = (request, response) => request.path === '/revoke' && response.end();
  await a.api.delete(`${path}/authorize?contactId=${contactId}`);
  await expect.poll(desk.onBoth, SOON).toEqual(['AUTHORIZATION_REQUIRED', 'AUTHORIZATION_REQUIRED']);
});

test('twenty calls on two replicas cause one refresh, round after round', async () => {
  const desk = await addDesk();
  await desk.connectAs();
  desk.authority.settings.tokenReply = (body) => sleep(100, body);
  for (let refreshes = 1; refreshes <= 5; refreshes++) {
    desk.expireTokens();
    const users = await Promise.all(Array.from({ length: 10 }, desk.onBoth));
    expect(users.flat()).toEqual(Array(20).fill('ada'));
    expect(desk.counts).toMatchObject({ refreshes, refusedRefreshes: 0 });
  }
});

test("a token that dies of one replica's refresh does not make the other give the grant up", async () => {
  const desk = await addDesk();
  await desk.connectAs();
  const { organizationId } = await cluster.replicas[0].runtime.db.tool.findFirstOrThrow();
  const [one, other] = await Promise.all(
    cluster.replicas.map(async ({ runtime }) =>
      runtime.grants.find(await runtime.targets.require(organizationId, desk.tool.id), desk.contactId!),
    ),
  );
  const [arrival, release] = [gate(), gate()];
  desk.authority.settings.tokenReply = async (body) => (arrival.open(), await release.opened, body);
  const renewed = one!.renew(one!.lastToken);
  await arrival.opened;
  const givenUp = other!.giveUp(other!.lastToken);
  // A query that is sent later than its first.
  expect(await desk.grants()).toMatchObject([{ status: 'active' }]);
  release.open();
  await givenUp;
  expect(await other!.token()).toBe(await renewed);
});

test('new tokens are kept although the database refuses them at first', async () => {
  const desk = await addDesk();
  await desk.connectAs();
  const sql = (text: string) => queryPostgres(cluster.databaseUrl, text);
  await sql('CREATE SEQUENCE saves');
  await sql(`ALTER TABLE "Grant" ADD CONSTRAINT outage
    CHECK (CASE WHEN version > 0 AND "refreshLeaseUntil" IS NULL THEN nextval('saves') > 2 ELSE true END) NOT VALID`);
  desk.expireTokens();
  expect(await desk.onBoth()).toEqual(['ada', 'ada']);
  expect(desk.counts).toMatchObject({ refreshes: 1, refusedRefreshes: 0 });
  expect(await sql('SELECT last_value::int FROM saves')).toEqual([{ last_value: 3 }]);
});

test('people who connect at once on both replicas share one registered client', async () => {
  const { path, authority, counts } = await addDesk();
  authority.settings.intercept = (request) => request.path === '/register' && sleep(300, false);
  const contacts = await Promise.all(Array.from({ length: 6 }, () => addContact(cluster)));
  const links = await Promise.all(
    contacts.map((contactId) => cluster.api.create(`${path}/authorize`, { contactId })),
  );
  const clients = links.map(({ url }) => new URL(url).searchParams.get('client_id'));
  expect([clients, counts.registrations]).toEqual([Array(6).fill('client-1'), 1]);
});
