import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { deleteExpiredFlows } from '@/lib/features/grants/upkeep';
import { addMember, signIn } from '../members/people';
import { openCallback, startOAuthServer } from '../support/oauth-server';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addContact, addProtected, cookieOf } from './world';

const instance = sharedInstance();
type World = Awaited<ReturnType<typeof addProtected>>;

const returnOf = async (world: World) => world.authority.authorize(await world.link(), { login: 'ada' });
const liveTokens = ({ authority }: World) => authority.accessTokens.size + authority.refreshTokens.size;

describe('the callback', () => {
  test.each([
    ['shared', '/oauth/mcp/callback'],
    ['contact', '/api/mcp/oauth/contacts/callback/'],
  ] as const)('of a %s tool is %s, with or without a final slash', async (authSubject, path) => {
    const world = await addProtected(instance, { authSubject });
    for (const end of ['', '/']) {
      const back = await returnOf(world);
      expect(back.pathname).toBe(path);
      back.pathname = path.replace(/\/?$/, end);
      const { status, body, headers } = await openCallback(back);
      expect({ status, body }).toEqual({
        status: 200,
        body: { code: expect.stringMatching(/^\w{4}-\w{4}$/) },
      });
      expect([headers.get('cache-control'), headers.get('referrer-policy')]).toEqual([
        'no-store',
        'no-referrer',
      ]);
    }
  });

  test('is not used up by HEAD, POST or a prefetch', async () => {
    const world = await addProtected(instance);
    const back = await returnOf(world);
    const attempts = [
      { method: 'HEAD' },
      { method: 'POST' },
      { headers: { 'sec-purpose': 'prefetch;prerender' } },
      { headers: { purpose: 'prefetch' } },
    ];
    for (const options of attempts)
      await new Promise((resolve) => request(back, options, (response) => resolve(response.resume())).end());
    expect(world.counts.exchanges).toBe(0);
    expect((await openCallback(back)).status).toBe(200);
  });

  test('works once, also when opened five times at once', async () => {
    const world = await addProtected(instance);
    const back = await returnOf(world);
    const answers = await Promise.all(Array.from({ length: 5 }, () => openCallback(back)));
    expect(
      answers
        .map(({ status, body }) => (status === 200 ? 'ok' : body.code))
        .toSorted((a, b) => a.localeCompare(b)),
    ).toEqual([...Array(4).fill('LINK_USED'), 'ok']);
    expect(world.counts.exchanges).toBe(1);
  });

  test('lasts ten minutes', async () => {
    const world = await addProtected(instance);
    const before = Date.now();
    const { url, expiresAt } = (await world.start()).body;
    expect(Date.parse(expiresAt) - 600_000).toSatisfy(
      (start: number) => start >= before && start <= Date.now(),
    );
    await world.expireFlows();
    expect((await openCallback(await world.authority.authorize(url))).body.code).toBe('LINK_EXPIRED');
    expect(world.counts.exchanges).toBe(0);
  });

  test.each<[string, (query: URLSearchParams) => void, string]>([
    ['another state', (query) => query.set('state', 'guessed'), 'LINK_EXPIRED'],
    ['no state', (query) => query.delete('state'), 'LINK_EXPIRED'],
    ['another iss', (query) => query.set('iss', 'https://other.example'), 'WRONG_ISSUER'],
    ['a second iss', (query) => query.append('iss', 'https://other.example'), 'WRONG_ISSUER'],
    ['an iss with one more slash', (query) => query.set('iss', `${query.get('iss')}/`), 'WRONG_ISSUER'],
    ['no iss although advertised', (query) => query.delete('iss'), 'WRONG_ISSUER'],
    ['a denial', (query) => query.set('error', 'access_denied'), 'ACCESS_DENIED'],
    ['no code', (query) => query.delete('code'), 'AUTHORIZATION_FAILED'],
  ])('with %s exchanges nothing', async (_fault, bend, code) => {
    const world = await addProtected(instance);
    const back = await returnOf(world);
    bend(back.searchParams);
    expect(await openCallback(back)).toMatchObject({ status: 400, body: { code } });
    expect([world.counts.exchanges, await world.grants()]).toEqual([0, []]);
  });

  test('checks an iss that is not advertised only when it is sent', async () => {
    const world = await addProtected(instance);
    world.authority.settings.metadata.authorization_response_iss_parameter_supported = undefined;
    const [without, wrong] = [await returnOf(world), await returnOf(world)];
    without.searchParams.delete('iss');
    wrong.searchParams.set('iss', 'https://other.example');
    expect([(await openCallback(without)).status, (await openCallback(wrong)).body.code]).toEqual([
      200,
      'WRONG_ISSUER',
    ]);
  });
});

describe('a link from the console', () => {
  test.each([
    { authSubject: 'shared', handOver: undefined },
    { authSubject: 'member', handOver: undefined },
    { authSubject: 'member', handOver: 'popup' },
    { authSubject: 'contact', handOver: 'popup' },
  ] as const)(
    'for a $authSubject tool ($handOver) attaches nothing when forwarded',
    async ({ authSubject, handOver }) => {
      const world = await addProtected(instance, { authSubject });
      const [starter, other] = [await signIn(instance), await addMember(instance, instance.api, 'admin')];
      for (const browser of [{}, await cookieOf(instance, other), { cookie: 'patchbay.session=forged' }]) {
        const { url } = await starter
          .console()
          .grants.authorize({ id: world.tool.id, contactId: world.contactId, handOver });
        const back = await world.authority.authorize(url, { login: 'victim' });
        expect((await openCallback(back, browser)).status).toBe(403);
        expect((await openCallback(back, await cookieOf(instance, starter))).body.code).toBe('LINK_USED');
      }
      expect([world.counts.exchanges, await world.grants()]).toEqual([0, []]);
    },
  );

  test('does not finish for an admin who has been demoted since', async () => {
    const world = await addProtected(instance, { authSubject: 'shared' });
    const admin = await addMember(instance, instance.api, 'admin');
    const { url } = await admin.console().grants.authorize({ id: world.tool.id });
    await instance.api.patch(`/members/${admin.id}`, { role: 'tester' });
    expect(
      (await openCallback(await world.authority.authorize(url), await cookieOf(instance, admin))).status,
    ).toBe(403);
  });

  test("in a popup gives a code that is only its starter's", async () => {
    const world = await addProtected(instance);
    const starter = await signIn(instance);
    const address = { id: world.tool.id, contactId: world.contactId };
    const { url } = await starter.console().grants.authorize({ ...address, handOver: 'popup' });
    const code = await world.codeFor(url, 'ada', await cookieOf(instance, starter));
    expect((await world.confirm(code)).status).toBe(400);
    await starter.console().grants.confirm({ ...address, code });
    expect(await world.whoami()).toBe('ada');
  });
});

describe('a code', () => {
  test('activates the grant once, however it is typed, and only for its own tool and contact', async () => {
    const world = await addProtected(instance);
    const twin = await instance.api.create('/tools', {
      displayName: 'Twin',
      mcpUrl: world.url,
      authSubject: 'contact',
    });
    const { code } = (await world.signIn({ login: 'ada' })).body;
    expect([await world.whoami(), await world.grants()]).toEqual(['AUTHORIZATION_REQUIRED', []]);
    expect(
      (await world.confirm(code, { contactId: await addContact(instance) })).body.data.fields,
    ).toHaveProperty('code');
    expect(
      (await instance.api.post(`/tools/${twin.id}/authorize/confirm`, { contactId: world.contactId, code }))
        .status,
    ).toBe(400);

    const typed = ` ${code.toLowerCase().replace('-', ' – ')}\n`;
    const answers = await Promise.all([world.confirm(typed), world.confirm(typed), world.confirm(typed)]);
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 400, 400]);
    expect(await world.whoami()).toBe('ada');
  });

  test('cannot be guessed at length, and guesses lock out nobody else', async () => {
    const world = await addProtected(instance);
    const { code } = (await world.signIn()).body;
    const guesses = await Promise.all(
      Array.from({ length: 12 }, (_, index) => world.confirm(`GUESS-${index}`)),
    );
    expect(guesses.filter(({ status }) => status === 400)).toHaveLength(10);
    const { status, headers } = await world.confirm(code);
    expect([status, Number(headers.get('retry-after')) > 0]).toEqual([429, true]);
    expect(await world.connect(instance.api, world.tool.id, 'ben', await addContact(instance))).toMatchObject(
      { status: 'active' },
    );
  });

  test('that nobody confirms runs out, and its tokens are revoked', async () => {
    const world = await addProtected(instance);
    const { code } = (await world.signIn()).body;
    await deleteExpiredFlows(instance.runtime);
    expect(liveTokens(world)).toBe(2);
    await world.link();
    await world.expireFlows();
    expect((await world.confirm(code)).status).toBe(400);
    await deleteExpiredFlows(instance.runtime);
    expect([
      liveTokens(world),
      await instance.runtime.db.authorizationFlow.count({ where: { toolId: world.tool.id } }),
    ]).toEqual([0, 0]);
  });

  test('that runs out leaves a second try alone', async () => {
    const world = await addProtected(instance);
    await world.signIn({ login: 'ada' });
    await world.connectAs();
    await world.expireFlows();
    await deleteExpiredFlows(instance.runtime);
    expect([world.counts.revocations, await world.whoami()]).toEqual([0, 'ada']);
  });

  test('is cancelled by disconnecting', async () => {
    const world = await addProtected(instance);
    const { code } = (await world.signIn()).body;
    await instance.api.delete(`${world.path}/authorize?contactId=${world.contactId}`);
    expect([(await world.confirm(code)).status, liveTokens(world)]).toEqual([400, 0]);
  });
});

test('nothing follows a tool to another origin', async () => {
  const world = await addProtected(instance);
  const elsewhere = closedAfterTest(await startOAuthServer());
  await world.connectAs();
  const [{ body: waiting }, back] = [await world.signIn(), await returnOf(world)];
  expect((await instance.api.patch(world.path, { mcpUrl: elsewhere.url, rawMcpHeader: null })).status).toBe(
    200,
  );
  expect((await openCallback(back)).status).toBeGreaterThanOrEqual(400);
  expect([(await world.confirm(waiting.code)).status, await world.whoami()]).toEqual([
    400,
    'AUTHORIZATION_REQUIRED',
  ]);
  expect(elsewhere.mcp.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});
