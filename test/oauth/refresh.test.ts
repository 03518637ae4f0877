import { afterEach, describe, expect, test, vi } from 'vitest';
import { Grants } from '@/lib/features/grants/grants';
import { Changes } from '@/lib/platform/changes';
import { startInstance } from '../support/instance';
import { reply } from '../support/oauth-authority';
import { closedAfterTest, gate, sharedInstance } from '../support/suite';
import { addProtected } from './world';

const instance = sharedInstance();
type World = Awaited<ReturnType<typeof addProtected>>;

afterEach(() => void vi.useRealTimers());

/** Stops the date for Patchbay and the provider alike. Timers run on. */
function stopClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  const start = Date.now();
  return (seconds: number) => void vi.setSystemTime(start + seconds * 1000);
}

async function connected(tokenSeconds: number | null = 3600) {
  const world = await addProtected(instance, {
    arrange: ({ authority }) => (authority.settings.tokenSeconds = tokenSeconds),
  });
  await world.connectAs();
  return world;
}

/** The grant as another process on the same database would hold it. */
async function inAnotherProcess({ tool, contactId }: World, { runtime } = instance) {
  const { organizationId } = await runtime.db.tool.findUniqueOrThrow({ where: { id: tool.id } });
  const grants = new Grants({ ...runtime, changes: new Changes() });
  return (await grants.find(await runtime.targets.require(organizationId, tool.id), contactId!))!;
}

/** Holds back the reply to each refresh that succeeds. */
function holdRefresh({ authority }: World) {
  const [arrival, release] = [gate(), gate()];
  authority.settings.tokenReply = async (body) => (arrival.open(), await release.opened, body);
  return { arrived: arrival.opened, release: release.open };
}

describe('a token is refreshed', () => {
  test.each([
    { life: 3600, notYet: 3539, due: 3540 },
    { life: 30, notYet: 14, due: 15 },
  ])('at $due s of a life of $life s, and not again at once', async ({ life, notYet, due }) => {
    const goTo = stopClock();
    const world = await connected(life);
    for (const [second, refreshes] of [
      [0, 0],
      [notYet, 0],
      [due, 1],
      [due + notYet, 1],
    ]) {
      goTo(second!);
      expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', refreshes]);
    }
  });

  test('only when refused if it has no lifetime, and a second 401 asks for a sign-in', async () => {
    const goTo = stopClock();
    const world = await connected(null);
    goTo(86_400);
    expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', 0]);
    world.expireTokens();
    expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', 1]);

    world.mcp.requests.length = 0;
    world.resource.intercept = ({ message }, response) =>
      message?.method === 'tools/call' && reply(response, 401, {});
    expect([await world.whoami(), await world.whoami()]).toEqual([
      'AUTHORIZATION_REQUIRED',
      'AUTHORIZATION_REQUIRED',
    ]);
    expect([world.mcp.received('tools/call').length, world.counts.refreshes]).toEqual([2, 2]);
    expect(await world.grants()).toMatchObject([{ status: 'needs_reconnecting' }]);
  });

  test('with the old refresh token when no new one comes', async () => {
    const world = await connected();
    const { settings, refreshTokens } = world.authority;
    settings.tokenReply = ({ refresh_token, ...body }, { params }) => {
      refreshTokens.set(params.refresh_token, refreshTokens.get(refresh_token)!);
      return body;
    };
    for (const refreshes of [1, 2]) {
      world.expireTokens();
      expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', refreshes]);
    }
  });

  test('and saved even while Patchbay is stopping', async () => {
    const first = closedAfterTest(await startInstance());
    const world = await addProtected(first);
    await world.connectAs();
    const { organizationId } = await first.runtime.db.tool.findFirstOrThrow();
    const grant = (await first.runtime.grants.find(
      await first.runtime.targets.require(organizationId, world.tool.id),
      world.contactId!,
    ))!;
    const refresh = holdRefresh(world);
    const renewed = grant.renew(grant.lastToken);
    await refresh.arrived;
    const stopped = first.stop();
    setTimeout(refresh.release, 100);
    await Promise.all([renewed, stopped]);

    const second = closedAfterTest(await startInstance({ PATCHBAY_DATA_DIR: first.dataDirectory }));
    world.expireTokens();
    const { body } = await second.api.post(`${world.path}/call`, {
      name: 'whoami',
      arguments: {},
      contactId: world.contactId,
    });
    expect([body.modelText, world.counts.refusedRefreshes]).toEqual(['ada', 0]);
  });
});

describe('a refresh that fails', () => {
  test('with a refusal asks the holder to connect again, once', async () => {
    const world = await connected();
    world.authority.refreshTokens.clear();
    world.expireTokens();
    expect([await world.whoami(), await world.whoami()]).toEqual([
      'AUTHORIZATION_REQUIRED',
      'AUTHORIZATION_REQUIRED',
    ]);
    expect(world.counts.refusedRefreshes).toBe(1);
    expect(await world.grants()).toMatchObject([
      { status: 'needs_reconnecting', problem: expect.stringContaining('invalid_grant') },
    ]);
    await world.connectAs('ben');
    expect(await world.whoami()).toBe('ben');
  });

  test('for want of a refresh token asks the same', async () => {
    const world = await addProtected(instance);
    world.authority.settings.tokenReply = (body) => ({ ...body, refresh_token: undefined });
    expect(await world.connectAs()).toMatchObject({ canRefresh: false });
    world.expireTokens();
    expect(await world.whoami()).toBe('AUTHORIZATION_REQUIRED');
    expect(await world.grants()).toMatchObject([{ status: 'needs_reconnecting' }]);
  });

  test.each([
    ['a dropped connection', (response: any) => response.destroy()],
    ['503', (response: any) => reply(response, 503, { error: 'invalid_grant' })],
    ['429', (response: any) => reply(response, 429, {})],
    [
      'temporarily_unavailable',
      (response: any) => reply(response, 400, { error: 'temporarily_unavailable' }),
    ],
    ["a firewall's page", (response: any) => response.writeHead(403).end('<html>')],
  ])('with %s keeps the grant, and uses the old token while it lasts', async (_fault, answer) => {
    const goTo = stopClock();
    const world = await connected();
    const { settings, received } = world.authority;
    settings.intercept = ({ path }, response) => path === '/token' && answer(response);
    goTo(3550);
    expect([await world.whoami(), await world.whoami(), received('/token').length]).toEqual([
      'ada',
      'ada',
      2,
    ]);
    goTo(3600);
    expect(await world.whoami()).toBe('UPSTREAM_FAILED');
    expect(await world.grants()).toMatchObject([{ status: 'active' }]);
    settings.intercept = () => false;
    expect(await world.whoami()).toBe('ada');
  });
});

describe('one refresh goes out', () => {
  test('for twenty calls that are refused at once', async () => {
    const world = await connected();
    await world.whoami();
    world.expireTokens();
    expect(await Promise.all(Array.from({ length: 20 }, () => world.whoami()))).toEqual(
      Array(20).fill('ada'),
    );
    expect(world.counts).toMatchObject({ refreshes: 1, refusedRefreshes: 0 });
  });

  test('for six calls in two processes, round after round', async () => {
    const goTo = stopClock();
    const world = await connected();
    const workers = [await inAnotherProcess(world), await inAnotherProcess(world)];
    for (let round = 1; round <= 5; round++) {
      goTo(round * 3600);
      const tokens = await Promise.all([...workers, ...workers, ...workers].map((grant) => grant.token()));
      expect(new Set(tokens).size).toBe(1);
      expect(world.authority.holderOf(tokens[0])?.user).toBe('ada');
      expect(world.counts).toMatchObject({ refreshes: round, refusedRefreshes: 0 });
    }
    expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', 5]);
  });

  test('after the process that held the lease has died', async () => {
    const world = await connected();
    await instance.runtime.db.grant.updateMany({
      where: { toolId: world.tool.id },
      data: { refreshLeaseUntil: new Date(Date.now() + 200) },
    });
    world.expireTokens();
    expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', 1]);
  });
});

describe('newer tokens survive', () => {
  test('a process that gives up on the old ones', async () => {
    const world = await connected();
    const late = await inAnotherProcess(world);
    const old = late.lastToken;
    world.expireTokens();
    await world.whoami();
    await late.giveUp(old);
    expect(world.authority.holderOf(await late.token())?.user).toBe('ada');
    expect(await world.grants()).toMatchObject([{ status: 'active' }]);
  });

  test('a refusal that arrives after them', async () => {
    const goTo = stopClock();
    const world = await connected();
    const [slow, quick] = [await inAnotherProcess(world), await inAnotherProcess(world)];
    const [arrival, release] = [gate(), gate()];
    world.authority.settings.intercept = async () => {
      world.authority.settings.intercept = () => false;
      arrival.open();
      await release.opened;
    };
    const late = slow.renew(slow.lastToken);
    await arrival.opened;
    goTo(31);
    const token = await quick.renew(quick.lastToken);
    release.open();
    expect(await late).toBe(token);
    expect(world.counts).toMatchObject({ refreshes: 1, refusedRefreshes: 1 });
    expect(await world.grants()).toMatchObject([{ status: 'active' }]);
  });
});

test('a refresh that ends after a disconnect brings nothing back', async () => {
  const world = await connected();
  const refresh = holdRefresh(world);
  world.expireTokens();
  const call = world.whoami();
  await refresh.arrived;
  await instance.api.delete(`${world.path}/authorize?contactId=${world.contactId}`);
  refresh.release();
  expect([await call, await world.grants()]).toEqual(['AUTHORIZATION_REQUIRED', []]);
  await expect.poll(() => world.authority.refreshTokens.size + world.authority.accessTokens.size).toBe(0);
});
