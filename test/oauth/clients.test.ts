import { describe, expect, test } from 'vitest';
import { startInstance } from '../support/instance';
import { reply, startAuthority } from '../support/oauth-authority';
import { openCallback, type OAuthServer } from '../support/oauth-server';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addContact, addProtected, paramsOf } from './world';

const instance = sharedInstance();

const registering =
  (status: number, body: object) =>
  ({ authority }: OAuthServer) => {
    authority.settings.intercept = ({ path }, response) =>
      path === '/register' && reply(response, status, body);
  };
const takingDocuments = ({ authority }: OAuthServer) =>
  (authority.settings.metadata.client_id_metadata_document_supported = true);

function addWithClient(secret: string | null, methods?: string[]) {
  return addProtected(instance, {
    arrange({ authority }) {
      authority.clients.set('desk app-1', secret);
      authority.settings.metadata.token_endpoint_auth_methods_supported = methods;
    },
    registry: () => ({ oauthClientId: 'desk app-1', oauthClientSecret: secret }),
  });
}

describe("a registry entry's client", () => {
  const basic = `Basic ${btoa('desk%20app-1:p%3Aq%2Br')}`;

  test.each([
    { methods: ['client_secret_basic'], secret: 'p:q+r', sent: [basic, undefined] },
    { methods: undefined, secret: 'p:q+r', sent: [basic, undefined] },
    { methods: ['none', 'client_secret_post'], secret: 'p:q+r', sent: [undefined, 'p:q+r'] },
    { methods: ['client_secret_basic'], secret: null, sent: [undefined, undefined] },
  ])(
    'with the secret $secret authenticates where $methods is supported',
    async ({ methods, secret, sent }) => {
      const world = await addWithClient(secret, methods);
      await world.connectAs();
      world.expireTokens();
      expect(await world.whoami()).toBe('ada');
      const requests = world.authority.received('/token');
      expect(requests.map(({ headers, params }) => [headers.authorization, params.client_secret])).toEqual([
        sent,
        sent,
      ]);
      expect(world.counts.registrations).toBe(0);
    },
  );

  test('is never presented to another issuer, until the admin names that', async () => {
    const world = await addWithClient('first secret');
    await world.connectAs();
    const other = closedAfterTest(await startAuthority());
    world.resource.metadata.authorization_servers = [other.issuer];
    await world.changeEntry({ name: 'Renamed' });
    const { status, body } = await world.start();
    expect(status).toBe(400);
    for (const issuer of [world.authority.issuer, other.issuer]) expect(body.message).toContain(issuer);

    await world.changeEntry({ authorizationServerUrl: other.issuer, oauthClientSecret: 'second secret' });
    expect(await world.link()).toContain(other.origin);
    world.expireTokens();
    expect(await world.whoami()).toBe('ada');
    expect(other.requests.filter(({ path }) => !path.includes('.well-known'))).toEqual([]);
  });

  test('goes on refreshing after its secret was rotated', async () => {
    const world = await addWithClient('first secret');
    await world.connectAs();
    world.authority.clients.set('desk app-1', 'second secret');
    await world.changeEntry({ oauthClientSecret: 'second secret' });
    world.expireTokens();
    expect(await world.whoami()).toBe('ada');
  });

  test('is kept after invalid_client and after a reset', async () => {
    const world = await addWithClient('a secret');
    await world.connectAs();
    world.authority.clients.clear();
    world.expireTokens();
    expect((await world.call()).body.message).toContain('invalid_client');
    await instance.api.delete(`${world.path}/authorize/registration`);
    expect([paramsOf(await world.link()).client_id, world.counts.registrations]).toEqual(['desk app-1', 0]);
  });
});

describe('a client ID metadata document', () => {
  test('is not used while the public URL is plain HTTP', async () => {
    const world = await addProtected(instance, { arrange: takingDocuments });
    expect(paramsOf(await world.link()).client_id).toBe('client-1');
  });

  test.each([
    [{ PATCHBAY_URL: 'https://patchbay.example' }, 'https://patchbay.example/oauth/client-metadata.json'],
    [
      { PATCHBAY_OAUTH_CLIENT_METADATA_URL: 'https://files.example/client.json' },
      'https://files.example/client.json',
    ],
  ])('with %o comes after the registry and before registration', async (environment, clientId) => {
    const own = closedAfterTest(await startInstance(environment));
    const world = await addProtected(own, { arrange: takingDocuments, registry: () => ({}) });
    const sent = paramsOf(await world.link());
    expect([sent.client_id, world.counts.registrations]).toEqual([clientId, 0]);
    expect(await (await fetch(`${own.url}/oauth/client-metadata.json`)).json()).toMatchObject({
      client_id: clientId,
      client_name: 'Patchbay',
      redirect_uris: expect.arrayContaining([sent.redirect_uri]),
      token_endpoint_auth_method: 'none',
    });

    await world.changeEntry({ oauthClientId: 'entered' });
    expect(paramsOf(await world.link()).client_id).toBe('entered');
    expect(paramsOf(await (await addProtected(own)).link()).client_id).toBe('client-1');
  });
});

describe('registration', () => {
  test('treats null fields as absent', async () => {
    const world = await addProtected(instance, {
      arrange: registering(200, { client_id: 'c-9', client_secret: null, scope: null, logo_uri: null }),
    });
    world.authority.clients.set('c-9', null);
    await world.connectAs();
    const [{ params, headers }] = world.authority.received('/token') as [any];
    expect([params.client_id, params.client_secret, headers.authorization]).toEqual([
      'c-9',
      undefined,
      undefined,
    ]);
  });

  test.each([
    ['a null client_id', registering(201, { client_id: null }), 'no `client_id`'],
    ['a refusal', registering(400, { error: 'invalid_redirect_uri' }), 'invalid_redirect_uri'],
    ['a closed door', registering(403, {}), 'HTTP 403'],
    [
      'no endpoint',
      ({ authority }: OAuthServer) => (authority.settings.metadata.registration_endpoint = null),
      'register themselves',
    ],
  ])('with %s fails, showing both callback URLs', async (_case, arrange, cause) => {
    const { status, body } = await (await addProtected(instance, { arrange })).start();
    const { publicUrl } = instance.runtime;
    const urls = {
      member: `${publicUrl}/oauth/mcp/callback`,
      contact: `${publicUrl}/api/mcp/oauth/contacts/callback/`,
    };
    expect({ status, urls: body.data.callbackUrls }).toEqual({ status: 400, urls });
    for (const text of [cause, ...Object.values(urls)]) expect(body.message).toContain(text);
  });

  test('asks for a secret where public clients are refused', async () => {
    const world = await addProtected(instance);
    const { settings, clients } = world.authority;
    settings.metadata.token_endpoint_auth_methods_supported = ['client_secret_post'];
    clients.set('c-9', 'issued secret');
    settings.intercept = ({ path, params }, response) =>
      path === '/register' &&
      (params.token_endpoint_auth_method === 'none'
        ? reply(response, 400, { error: 'invalid_client_metadata' })
        : reply(response, 201, { ...params, client_id: 'c-9', client_secret: 'issued secret' }));
    await world.connectAs();
    expect(world.authority.received('/token')[0]!.params.client_secret).toBe('issued secret');
  });

  test('is repeated when its secret has run out, and for each organization', async () => {
    const lapsed = await addProtected(instance, {
      arrange: registering(201, { client_id: 'c-9', client_secret: 's', client_secret_expires_at: 1 }),
    });
    await lapsed.link();
    await lapsed.link();
    expect(lapsed.authority.received('/register')).toHaveLength(2);

    const world = await addProtected(instance, { authSubject: 'shared' });
    const { api } = await instance.addOrganization();
    const tool = await api.create('/tools', { displayName: 'Theirs', mcpUrl: world.url });
    const links = [await world.link(), (await api.create(`/tools/${tool.id}/authorize`)).url];
    expect(links.map((link) => paramsOf(link).client_id)).toEqual(['client-1', 'client-2']);
  });

  test('is repeated once after invalid_client, however many grants had that client', async () => {
    const world = await addProtected(instance);
    const contactId = await addContact(instance);
    await world.connectAs();
    await world.connect(instance.api, world.tool.id, 'ben', contactId);
    world.authority.clients.clear();
    world.expireTokens();
    expect(await world.whoami()).toBe('AUTHORIZATION_REQUIRED');
    await world.connectAs();
    expect(await world.whoami({ contactId })).toBe('AUTHORIZATION_REQUIRED');
    await world.connect(instance.api, world.tool.id, 'ben', contactId);
    expect([await world.whoami(), await world.whoami({ contactId }), world.counts.registrations]).toEqual([
      'ada',
      'ben',
      2,
    ]);
  });

  test('is repeated after invalid_client at the code exchange', async () => {
    const world = await addProtected(instance);
    const back = await world.authority.authorize(await world.link());
    world.authority.clients.clear();
    expect((await openCallback(back)).body.message).toContain('invalid_client');
    expect(await world.connectAs()).toMatchObject({ status: 'active' });
  });

  test("can be reset when only the provider's page complains", async () => {
    const world = await addProtected(instance);
    await world.link();
    world.authority.clients.clear();
    await expect(world.connectAs()).rejects.toThrow('Unknown client');
    expect((await instance.api.delete(`${world.path}/authorize/registration`)).status).toBe(204);
    expect(await world.connectAs()).toMatchObject({ status: 'active' });
  });
});
