import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose';
import { expect, test } from 'vitest';
import { restClient } from '../support/rest-client';
import { admitVisitor, widgetClient, widgetRpc } from '../support/widget';
import { createWidgetWorld } from './world';

const world = createWidgetWorld();

async function refusalOf(token: string, inboxId?: string) {
  const { status, body } = await widgetClient(world.instance.url, token, inboxId).get('/conversations');
  return status === 200 ? null : [status, body.data?.refusal];
}

test('a bare contact id, a key, and a token that is altered, unsigned or for something else are refused', async () => {
  const inbox = await world.addInbox();
  const [contact, other] = [await inbox.contact(), await inbox.contact()];
  const claims = decodeJwt(contact.token);
  const [header, , signature] = contact.token.split('.');
  const sign = (payload: object, key: Uint8Array = world.instance.runtime.keyring.tokenKey) =>
    new SignJWT({ ...payload }).setProtectedHeader({ alg: 'HS256' }).sign(key);
  const { key } = await world.api.create('/api-keys', { name: 'Key', role: 'admin' });

  expect(await refusalOf(await sign(claims))).toBeNull();
  for (const token of [
    '',
    contact.id,
    contact.sourceId,
    key,
    [header, other.token.split('.')[1], signature].join('.'),
    new UnsecuredJWT(claims).encode(),
    await sign(claims, new Uint8Array(32)),
    await sign({ ...claims, aud: 'something else' }),
    await sign({ ...claims, exp: undefined }),
  ]) {
    expect([token, await refusalOf(token, inbox.id)]).toEqual([token, [401, 'invalid']]);
  }
  expect(await refusalOf(await sign({ ...claims, exp: Math.floor(Date.now() / 1000) - 1 }))).toEqual([
    401,
    'expired',
  ]);
  expect((await restClient(world.instance.url, contact.token).get('/conversations')).status).toBe(401);
});

test('a refused token is explained to the page too', async () => {
  const response = await world.instance.host.handleRpc(
    widgetRpc('conversations.list', 'contact_1', {}),
    undefined,
  );
  expect([response.status, ((await response.json()) as any).json.message]).toEqual([
    401,
    expect.stringContaining('never a contact id'),
  ]);
});

test("a token opens the inbox that it was made for, or without one any of its organization's that anyone may enter", async () => {
  const [one, two] = [await world.addInbox(), await world.addInbox()];
  const { api } = await world.instance.addOrganization();
  const { id: agentId } = await api.create('/agents', { name: 'Theirs', slug: 'theirs', tools: [] });
  const foreign = await api.create('/inboxes', { name: 'Theirs', agentId, allowsAnonymous: true });

  for (const { token } of [await one.contact(), await one.visitor()]) {
    expect(await refusalOf(token, one.id)).toBeNull();
    expect(await refusalOf(token, two.id)).toEqual([401, 'other_inbox']);
  }
  const { widgetToken } = await world.api.create('/setup-contact-credentials', {
    sourceId: 'any',
    mcpCredentials: [],
  });
  expect(await Promise.all([one.id, two.id].map((id) => refusalOf(widgetToken, id)))).toEqual([null, null]);
  for (const id of [foreign.id, undefined])
    expect(await refusalOf(widgetToken, id)).toEqual([401, 'other_inbox']);

  const refused = await world.api.post('/setup-contact-credentials', {
    sourceId: 'new',
    inboxId: foreign.id,
    mcpCredentials: [],
  });
  expect([refused.status, Object.keys(refused.body.data.fields)]).toEqual([400, ['inboxId']]);
  expect((await world.api.get('/contacts?sourceId=new')).body.count).toBe(0);
});

test('an inbox for another audience refuses tokens that name no inbox', async () => {
  const { api } = await world.instance.addOrganization();
  const addAgent = async (slug: string) => (await api.create('/agents', { name: slug, slug, tools: [] })).id;
  const [sales, payroll] = [await addAgent('sales'), await addAgent('payroll')];
  const add = (agentId: string, site: string) =>
    api.create('/inboxes', { name: site, agentId, allowedOrigins: [site] });
  const shop = await add(sales, 'https://shop.example.com');
  const outlet = await add(sales, 'https://outlet.example.com');
  const returns = await add(await addAgent('returns'), 'https://shop.example.com');
  const staff = await add(payroll, 'https://staff.example.com');
  const office = await add(payroll, 'https://office.example.com');
  const tokenFor = async (inboxId?: string) =>
    (await api.create('/setup-contact-credentials', { sourceId: 'c', inboxId, mcpCredentials: [] }))
      .widgetToken;

  const unbound = await tokenFor();
  for (const { id } of [shop, outlet, returns]) expect(await refusalOf(unbound, id)).toBeNull();
  for (const { id } of [staff, office]) expect(await refusalOf(unbound, id)).toEqual([401, 'names_no_inbox']);
  expect(await refusalOf(await tokenFor(staff.id))).toBeNull();
  await api.patch(`/inboxes/${staff.id}`, { needsOwnToken: false });
  expect(await refusalOf(unbound, staff.id)).toBeNull();
});

test("signing out ends a contact's every token and nobody else's, and a new one finds the history", async () => {
  const inbox = await world.addInbox();
  const [contact, other] = [await inbox.contact(), await inbox.contact()];
  const second = await world.api.create(`/contacts/${contact.id}/widget-token`, { inboxId: inbox.id });
  const { path } = await contact.ask();

  expect((await world.api.post(`/contacts/${contact.id}/sign-out`)).status).toBe(204);
  for (const token of [contact.token, second.widgetToken])
    expect(await refusalOf(token)).toEqual([401, 'signed_out']);
  expect(await other.status()).toBe(200);
  expect((await (await inbox.contact(contact.sourceId)).api.get(path)).status).toBe(200);
  const trail = (await world.api.get(`/audit-events?targetId=${contact.id}`)).body.results.map(
    ({ action }: any) => action,
  );
  expect(trail).toEqual(['contact.set_up', 'contact.signed_out', 'contact.token_issued', 'contact.set_up']);
});

test('a token ends when its contact is erased or becomes someone else, and outlasts a new name', async () => {
  const inbox = await world.addInbox();
  const [erased, moved, renamed] = [await inbox.contact(), await inbox.contact(), await inbox.contact()];
  await world.api.delete(`/contacts/${erased.id}`);
  await inbox.contact(erased.sourceId);
  await world.api.patch(`/contacts/${moved.id}`, { sourceId: '' });
  await world.api.patch(`/contacts/${renamed.id}`, { name: 'New name', sourceId: renamed.sourceId });

  expect([await erased.status(), await moved.status(), await renamed.status()]).toEqual([401, 401, 200]);
  expect((await world.api.post(`/contacts/${moved.id}/widget-token`)).status).toBe(400);
});

test('switching off anonymous access, or the inbox, holds from the next request', async () => {
  const inbox = await world.addInbox();
  const [contact, visitor] = [await inbox.contact(), await inbox.visitor()];
  const everyone = async () => [
    await refusalOf(contact.token),
    await refusalOf(visitor.token),
    (await admitVisitor(world.instance.url, inbox.id)).status,
  ];

  expect(await everyone()).toEqual([null, null, 200]);
  await world.api.patch(inbox.path, { allowsAnonymous: false });
  expect(await everyone()).toEqual([null, [403, 'anonymous_off'], 403]);
  await world.api.patch(inbox.path, { allowsAnonymous: true, isActive: false });
  expect(await everyone()).toEqual([[403, 'inbox_off'], [403, 'inbox_off'], 403]);
  await world.api.patch(inbox.path, { isActive: true });
  expect(await everyone()).toEqual([null, null, 200]);
  await world.api.delete(inbox.path);
  expect(await everyone()).toEqual([[401, 'other_inbox'], [401, 'other_inbox'], 404]);
});

test("only a visitor's own token, in its own inbox, keeps them the same visitor", async () => {
  const [inbox, other] = [await world.addInbox(), await world.addInbox()];
  const [visitor, contact] = [await inbox.visitor(), await inbox.contact()];
  const subjectAfter = async (inboxId: string, token: string) =>
    decodeJwt((await admitVisitor(world.instance.url, inboxId, { authorization: `Widget ${token}` })).token)
      .sub;
  const { sub } = decodeJwt(visitor.token);

  expect(await subjectAfter(inbox.id, visitor.token)).toBe(sub);
  expect(await subjectAfter(other.id, visitor.token)).not.toBe(sub);
  expect(await subjectAfter(inbox.id, sub!)).not.toBe(sub);
  expect(await subjectAfter(inbox.id, contact.token)).toMatch(/^visitor_/);
});
