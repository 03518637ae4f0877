import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listenOnLoopback } from '../support/loopback';
import { reply, startAuthority } from '../support/oauth-authority';
import type { OAuthServer } from '../support/oauth-server';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addProtected, paramsOf } from './world';

const instance = sharedInstance();

function hideMetadata({ resource }: OAuthServer) {
  resource.metadataPath = '/only/the/challenge/knows';
  resource.challenge.scope = 'notes.read';
}

describe('the protected resource', () => {
  test('is probed with a POST, since GET and HEAD may be refused', async () => {
    const world = await addProtected(instance, {
      authSubject: 'shared',
      arrange(server) {
        hideMetadata(server);
        server.resource.intercept = ({ httpMethod, path }, response) =>
          path === '/mcp' && httpMethod !== 'POST' && reply(response, 405, {});
      },
    });
    expect(world.tool.status).toBe('needs_authorization');
    world.mcp.requests.length = 0;
    await world.connectAs();
    expect(world.mcp.requests[0]).toMatchObject({ httpMethod: 'POST', message: { method: 'initialize' } });
    expect(await world.whoami()).toBe('ada');
  });

  test.each(['tools/list', 'tools/call'])('may refuse only at %s', async (method) => {
    const world = await addProtected(instance, {
      arrange(server) {
        hideMetadata(server);
        server.resource.isOpen = ({ message }) => message?.method !== method;
      },
    });
    const sessionsBefore = new Set(world.mcp.sessions.keys());
    expect(paramsOf(await world.link()).scope).toBe('notes.read');
    await expect
      .poll(() => [...world.mcp.sessions.keys()].filter((id) => !sessionsBefore.has(id)))
      .toEqual([]);
    await world.connectAs();
    expect(await world.whoami()).toBe('ada');
  });

  test('may speak SSE', async () => {
    const world = await addProtected(instance, {
      url: ({ mcp }) => mcp.sseUrl,
      arrange(server) {
        hideMetadata(server);
        server.resource.metadata.resource = server.mcp.sseUrl;
      },
    });
    await world.connectAs();
    expect(await world.whoami()).toBe('ada');
  });

  test('may offer another scheme before Bearer', async () => {
    const world = await addProtected(instance);
    world.resource.intercept = ({ path }, response) =>
      path === '/mcp' &&
      reply(response.setHeader('www-authenticate', 'Basic realm="x", bearer scope="notes.read"'), 401, {});
    expect(paramsOf(await world.link()).scope).toBe('notes.read');
  });

  test("is looked up with the path, then without, and never with the tool's query or headers", async () => {
    const world = await addProtected(instance, {
      url: ({ url }) => `${url}?key=in-the-query`,
      arrange({ resource }) {
        resource.metadataPath = '/.well-known/oauth-protected-resource';
        resource.challenge.resource_metadata = undefined;
      },
    });
    await instance.api.patch(world.path, {
      rawMcpHeader: { 'X-Tenant': 'in-a-header', Authorization: 'Bearer fixed-token' },
    });
    world.mcp.requests.length = 0;
    const link = await world.link();
    const [probe, ...lookups] = world.mcp.requests;
    expect(probe!.headers['x-tenant']).toBe('in-a-header');
    expect(probe!.headers.authorization).toBeUndefined();
    expect(lookups.map(({ path }) => path)).toEqual([
      '/.well-known/oauth-protected-resource/mcp',
      '/.well-known/oauth-protected-resource',
    ]);
    expect(JSON.stringify([link, lookups, world.authority.requests])).not.toMatch(/in-the-query|in-a-header/);
  });

  test('cannot send Patchbay to another host for its metadata', async () => {
    let visits = 0;
    const other = closedAfterTest(await listenOnLoopback((_request, response) => (visits++, response.end())));
    const world = await addProtected(instance, {
      arrange(server) {
        hideMetadata(server);
        server.resource.challenge.resource_metadata = `${other.origin}/metadata`;
      },
    });
    expect((await world.start()).body.message).toContain(`another host, 127.0.0.1:${other.port}`);
    expect(visits).toBe(0);
  });

  test.each(['/other', '/mc', '/mcp/deeper', '.example/mcp'])(
    'is refused when it describes the origin plus %s',
    async (rest) => {
      const world = await addProtected(instance, {
        arrange: ({ resource, mcp }) => (resource.metadata.resource = mcp.origin + rest),
      });
      expect(await world.start()).toMatchObject({
        status: 400,
        body: { message: expect.stringContaining('does not cover') },
      });
      expect(world.authority.requests).toEqual([]);
    },
  );

  test('may be its own authorization server, with no resource metadata', async () => {
    const world = await addProtected(instance, {
      authSubject: 'shared',
      async arrange({ resource, authority, mcp }) {
        authority.settings.metadata.issuer = mcp.origin;
        const metadata = await (await fetch(authority.origin + authority.settings.metadataPath)).json();
        resource.challenge.resource_metadata = undefined;
        resource.metadataPath = authority.settings.metadataPath;
        resource.metadata = metadata;
      },
    });
    await world.connectAs();
    expect(await world.whoami()).toBe('ada');
  });

  test('is remembered for five minutes', async () => {
    const world = await addProtected(instance);
    const lookups = () => world.authority.received(world.authority.settings.metadataPath).length;
    await Promise.all([world.link(), world.link()]);
    await world.link();
    expect([lookups(), world.counts.registrations]).toEqual([1, 1]);
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 5 * 60_000);
    onTestFinished(() => clock.mockRestore());
    await expect.poll(async () => (await world.link(), lookups())).toBe(2);
  });

  test('may move to another authorization server, which never sees the old client', async () => {
    const world = await addProtected(instance);
    await world.connectAs();
    const next = closedAfterTest(await startAuthority());
    next.counts.registrations = 100;
    world.resource.metadata.authorization_servers = [next.issuer, world.authority.issuer];
    world.resource.intercept = ({ path }, response) => path === '/mcp' && reply(response, 401, {});
    expect(await world.whoami()).toBe('AUTHORIZATION_REQUIRED');
    const link = await world.link();
    expect([new URL(link).origin, paramsOf(link).client_id]).toEqual([next.origin, 'client-101']);
    expect(next.received('/token')).toEqual([]);
  });
});

describe('the authorization server', () => {
  const PLACES = [
    '/.well-known/oauth-authorization-server/org/blue',
    '/org/blue/.well-known/oauth-authorization-server',
    '/.well-known/openid-configuration/org/blue',
    '/org/blue/.well-known/openid-configuration',
    '/.well-known/oauth-authorization-server',
    '/.well-known/openid-configuration',
  ];

  test.each(PLACES)('of an issuer with a path is found at %s', async (place) => {
    const world = await addProtected(instance, {
      issuerPath: '/org/blue',
      arrange: ({ authority }) => (authority.settings.metadataPath = place),
    });
    await world.connectAs();
    const asked = world.authority.requests
      .map(({ path }) => path)
      .filter((path) => path.includes('.well-known'));
    expect(asked).toEqual(PLACES.slice(0, PLACES.indexOf(place) + 1));
    expect(await world.whoami()).toBe('ada');
  });

  test('is found behind pages and redirects that answer any path', async () => {
    const world = await addProtected(instance, { issuerPath: '/org/blue' });
    world.authority.settings.metadataPath = PLACES[2]!;
    world.authority.settings.intercept = ({ path }, response) =>
      (path === PLACES[0] && response.end('<html>')) ||
      (path === PLACES[1] && response.writeHead(302, { location: world.mcp.origin }).end());
    expect((await world.start()).status).toBe(200);
  });

  test('is refused when it gives another issuer, until a registry entry names that', async () => {
    const other = 'https://other.example';
    const world = await addProtected(instance, {
      registry: () => ({}),
      arrange: ({ authority }) => (authority.settings.metadata.issuer = other),
    });
    const { status, body } = await world.start();
    expect(status).toBe(400);
    for (const named of [world.authority.issuer, other, 'authorizationServerUrl'])
      expect(body.message).toContain(named);
    expect(world.authority.requests.filter(({ path }) => !path.includes('.well-known'))).toEqual([]);

    await world.changeEntry({ authorizationServerUrl: other });
    expect(await world.connectAs()).toMatchObject({ issuer: other });
    expect(await world.whoami()).toBe('ada');
  });

  test.each([
    [
      'the resource',
      ({ resource, authority }: OAuthServer) =>
        (resource.metadata.authorization_servers = [`${authority.issuer}/`]),
    ],
    [
      'the metadata',
      ({ authority }: OAuthServer) => (authority.settings.metadata.issuer = `${authority.issuer}/`),
    ],
  ])('is the same when only %s adds a final slash', async (_where, arrange) => {
    expect(await (await addProtected(instance, { arrange })).connectAs()).toMatchObject({ status: 'active' });
  });

  test.each([
    { methods: undefined, isNamed: false, status: 400 },
    { methods: ['plain'], isNamed: false, status: 400 },
    { methods: ['plain'], isNamed: true, status: 400 },
    { methods: undefined, isNamed: true, status: 200 },
  ])(
    'with the PKCE methods $methods, named by an admin: $isNamed, gives $status',
    async ({ methods, isNamed, status }) => {
      const world = await addProtected(instance, {
        arrange: ({ authority }) => (authority.settings.metadata.code_challenge_methods_supported = methods),
        registry: ({ authority }) => ({ authorizationServerUrl: isNamed ? authority.issuer : null }),
      });
      expect(await world.start()).toMatchObject({
        status,
        text: expect.stringContaining(status === 200 ? 'S256' : 'PKCE'),
      });
    },
  );

  // The instance resolves no name but localhost, and these are refused before any connection.
  test.each([
    ['authorization_endpoint', 'javascript:alert(1)'],
    ['authorization_endpoint', 'http://login.example/authorize'],
    ['authorization_endpoint', 'https://user:password@login.example/authorize'],
    ['token_endpoint', 'ftp://login.example/token'],
    ['token_endpoint', 'http://login.example/token'],
  ])('cannot have the %s %s', async (name, url) => {
    const world = await addProtected(instance, {
      arrange: ({ authority }) => (authority.settings.metadata[name] = url),
    });
    const { status, body } = await world.start();
    expect(status).toBeGreaterThanOrEqual(400);
    expect(body.message).toMatch(/https:\/\/|password|no address/);
    expect(world.counts.registrations).toBe(0);
  });

  test('may have a sign-in page that only browsers can reach', async () => {
    const page = 'https://sso.inner.example/authorize?tenant=blue';
    const world = await addProtected(instance, {
      arrange: ({ authority }) => (authority.settings.metadata.authorization_endpoint = page),
    });
    expect(await world.link()).toContain(`${page}&`);
  });

  test('that is down gives an error, which is not remembered', async () => {
    const world = await addProtected(instance);
    world.authority.settings.intercept = (_request, response) => response.destroy();
    expect(await world.start()).toMatchObject({ status: 502, body: { code: 'UPSTREAM_FAILED' } });
    world.authority.settings.intercept = () => false;
    expect((await world.start()).status).toBe(200);
  });
});
