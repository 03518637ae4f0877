import { describe, expect, test } from 'vitest';
import { reply } from '../support/oauth-authority';
import { openCallback } from '../support/oauth-server';
import { sharedInstance } from '../support/suite';
import { addProtected, paramsOf } from './world';

const instance = sharedInstance();
type World = Awaited<ReturnType<typeof addProtected>>;

/** The `resource` of the authorization, the code exchange and a refresh. */
async function resourcesSent(world: World) {
  await world.connectAs();
  world.expireTokens();
  expect(await world.whoami()).toBe('ada');
  return world.authority.requests
    .filter(({ path }) => ['/authorize', '/token'].includes(path))
    .map(({ params }) => params.resource);
}

describe('resource', () => {
  test.each(['', '/', '/mcp', '/mcp/'])('is sent as published: the origin plus "%s"', async (rest) => {
    const world = await addProtected(instance, {
      arrange: ({ resource, mcp }) => (resource.metadata.resource = mcp.origin + rest),
    });
    expect(await resourcesSent(world)).toEqual(Array(3).fill(world.mcp.origin + rest));
  });

  test("is the registry entry's, if that has one", async () => {
    const world = await addProtected(instance, {
      arrange: ({ resource }) => (resource.metadata.resource = 'api://elsewhere'),
      registry: () => ({ resourceIdentifier: 'api://ledger' }),
    });
    expect(await resourcesSent(world)).toEqual(Array(3).fill('api://ledger'));
  });

  test('is left out by a setting, to which the refusal points', async () => {
    const world = await addProtected(instance, { registry: () => ({ scope: 'ledger/.default' }) });
    const { settings, issuer, requests } = world.authority;
    settings.metadata.scopes_supported = ['openid', 'offline_access'];
    settings.intercept = ({ params }, response) =>
      'resource' in params && params.grant_type && reply(response, 400, { error: 'invalid_target' });
    expect((await world.signIn()).body.message).toMatch(/invalid_target.*omitResource/);
    const { redirect_uri, state } = paramsOf(await world.link());
    const refused = await openCallback(
      `${redirect_uri}?${new URLSearchParams({ state: state!, iss: issuer, error: 'invalid_request' })}`,
    );
    expect(refused.body.message).toMatch(/invalid_request.*omitResource/);

    await world.changeEntry({ omitResource: true });
    requests.length = 0;
    expect(await resourcesSent(world)).toEqual([undefined, undefined, undefined]);
    expect(world.authority.received('/authorize')[0]!.params.scope).toBe('ledger/.default');
  });
});

describe('scope', () => {
  const forty = ['org.admin', ...Array.from({ length: 39 }, (_, index) => `area${index}.read`)];

  test.each([
    {
      source: 'registry',
      registry: 'mine',
      challenge: 'notes.read',
      resource: ['a', 'b'],
      all: forty,
      sent: 'mine',
    },
    { source: 'challenge', challenge: 'notes.read', resource: ['a', 'b'], all: forty, sent: 'notes.read' },
    {
      source: 'challenge',
      challenge: 'notes.read',
      all: [...forty, 'offline_access'],
      sent: 'notes.read offline_access',
    },
    { source: 'resource', resource: ['a', 'b'], all: forty, sent: 'a b' },
    { source: 'authorization_server', resource: [], all: ['x', 'y'], sent: 'x y' },
    { source: 'none', sent: undefined },
  ])('from the source $source is $sent', async ({ source, registry, challenge, resource, all, sent }) => {
    const world = await addProtected(instance, { registry: () => ({ scope: registry }) });
    world.resource.challenge.scope = challenge;
    world.resource.metadata.scopes_supported = resource;
    world.authority.settings.metadata.scopes_supported = all;
    const plan = (await instance.api.get(`${world.path}/authorize/plan`)).body;
    expect(plan).toMatchObject({
      scopeSource: source,
      scopes: sent?.split(' ') ?? [],
      client: 'registration',
    });
    expect(world.counts.registrations).toBe(0);
    expect(paramsOf(await world.link()).scope).toBe(sent);
  });

  test('that an admin trimmed stays trimmed when the server asks for more', async () => {
    const world = await addProtected(instance, { tools: [{ name: 'write_note' }] });
    world.authority.settings.metadata.scopes_supported = forty;
    world.resource.scopes.write_note = 'notes.write';
    await world.confirm(await world.codeFor(await world.link({ scope: ' area1.read ' }), 'ada'));
    await world.call('write_note');
    expect(paramsOf(await world.link()).scope).toBe('area1.read notes.write');
  });

  test('widens step by step, and the narrow grant works meanwhile', async () => {
    const world = await addProtected(instance, { tools: [{ name: 'write_note' }, { name: 'share_note' }] });
    world.resource.challenge.scope = 'notes.read';
    world.resource.scopes = { write_note: 'notes.write', share_note: 'notes.share' };
    await world.connectAs();
    for (const [name, wanted] of Object.entries(world.resource.scopes)) {
      expect(await world.call(name)).toMatchObject({ status: 409, body: { code: 'AUTHORIZATION_REQUIRED' } });
      expect(await world.grants()).toMatchObject([{ status: 'needs_scope', wantedScopes: [wanted] }]);
      expect(await world.whoami()).toBe('ada');
      await world.connectAs();
      expect((await world.call(name)).status).toBe(200);
    }
    expect(await world.grants()).toMatchObject([
      { status: 'active', scopes: ['notes.read', 'notes.write', 'notes.share'] },
    ]);
    expect(world.counts.refreshes).toBe(0);
  });
});

describe('extra parameters', () => {
  test('reach the provider', async () => {
    const extraAuthorizeParams = { audience: 'orders-api', prompt: 'select_account' };
    const world = await addProtected(instance, {
      registry: () => ({ extraAuthorizeParams, scope: 'a offline_access' }),
    });
    expect(paramsOf(await world.link())).toMatchObject(extraAuthorizeParams);
  });

  test("cannot replace Patchbay's own, even if they were stored", async () => {
    const world = await addProtected(instance, { registry: () => ({}) });
    const names = [
      'state',
      'redirect_uri',
      'client_id',
      'code_challenge',
      'code_challenge_method',
      'response_type',
      'STATE',
      'request_uri',
    ];
    const extraAuthorizeParams = Object.fromEntries(names.map((name) => [name, 'forged']));
    expect((await world.changeEntry({ extraAuthorizeParams })).status).toBe(400);
    const { db, changes } = instance.runtime;
    const { organizationId } = await db.registryEntry.update({
      where: { id: world.tool.registryId },
      data: { extraAuthorizeParams },
    });
    changes.emit('organization', organizationId);
    expect(await world.link()).not.toContain('forged');
  });

  test.each([
    { wants: 'offline_access', advertised: ['offline_access'], extraAuthorizeParams: {} },
    { wants: 'offline', advertised: [], extraAuthorizeParams: { access_type: 'offline' } },
  ])(
    'or the scope earn a refresh token from a provider that wants $wants',
    async ({ wants, advertised, extraAuthorizeParams }) => {
      const world = await addProtected(instance, { registry: () => ({ extraAuthorizeParams }) });
      const { settings, received } = world.authority;
      world.resource.challenge.scope = 'notes.read';
      settings.metadata.scopes_supported = advertised;
      settings.tokenReply = (body) => {
        const { scope, access_type } = received('/authorize')[0]!.params;
        return [...scope.split(' '), access_type].includes(wants)
          ? body
          : { ...body, refresh_token: undefined };
      };
      await world.connectAs();
      world.expireTokens();
      expect(await world.whoami()).toBe('ada');
    },
  );
});

describe('a token reply', () => {
  test.each([
    [{ ok: false, error: 'code_used' }, 'code_used'],
    [{ error: 'bad_verification_code', access_token: 'left-over' }, 'bad_verification_code'],
    [{ access_token: '', token_type: 'Bearer' }, 'no `access_token`'],
    [{ ok: true, authed_user: { id: 'U1' } }, 'no `access_token`'],
    [{ access_token: 'two\r\nlines' }, 'no `access_token`'],
    ['<html>', 'no `access_token`'],
  ])('of 200 with %j fails, and nothing is stored', async (body, cause) => {
    const world = await addProtected(instance, {
      arrange: ({ authority }) => (authority.settings.tokenReply = () => body),
    });
    expect(await world.signIn()).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining(cause) },
    });
    expect(await world.grants()).toEqual([]);
    expect(
      await instance.runtime.db.authorizationFlow.count({
        where: { toolId: world.tool.id, codeHash: { not: null } },
      }),
    ).toBe(0);
  });

  test.each([
    [
      'nested under authed_user',
      (body: object) => ({ ok: true, authed_user: { ...body, token_type: 'user' } }),
    ],
    [
      'with nulls',
      (body: object) => ({ ...body, token_type: null, scope: null, expires_in: null, id_token: null }),
    ],
    [
      'with a lifetime in quotes and a foreign ID token',
      (body: object) => ({ ...body, expires_in: '3600', id_token: 'x' }),
    ],
  ])('%s is taken, also on refresh', async (_shape, tokenReply) => {
    const world = await addProtected(instance, {
      arrange: ({ authority }) => (authority.settings.tokenReply = tokenReply),
    });
    await world.connectAs();
    expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', 0]);
    world.expireTokens();
    expect([await world.whoami(), world.counts.refreshes]).toEqual(['ada', 1]);
  });

  test('that echoes the request is redacted', async () => {
    const world = await addProtected(instance, {
      registry: () => ({ oauthClientId: 'app', oauthClientSecret: 'the client secret' }),
    });
    world.authority.clients.set('app', 'the client secret');
    world.authority.settings.intercept = ({ path, params, headers }, response) => {
      const error_description = [
        params.code,
        params.code_verifier,
        headers.authorization,
        'the client secret',
      ].join(' ');
      return path === '/token' && reply(response, 400, { error: 'invalid_grant', error_description });
    };
    expect((await world.signIn()).body.message).toContain(
      'invalid_grant ([redacted] [redacted] Basic [redacted] [redacted])',
    );
  });
});
