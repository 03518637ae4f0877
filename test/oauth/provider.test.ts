import { expect, test } from 'vitest';
import { addMember, trailOf } from '../members/people';
import { openCallback, startServerBehind } from '../support/oauth-server';
import { startOidcProvider } from '../support/oidc';
import { storedText } from '../support/stored';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addContact, cookieOf, paramsOf } from './world';

const instance = sharedInstance({ PATCHBAY_LOG_LEVEL: 'debug' });

async function setUp(authSubject: string) {
  const oidc = closedAfterTest(
    await startOidcProvider({
      dynamicRegistration: true,
      resourceScopes: ['notes.read'],
      rotateRefreshTokens: true,
      revocation: true,
    }),
  );
  const echo = {
    name: 'echo_token',
    run: (_args: unknown, extra: any) => extra.requestInfo.headers.authorization,
  };
  const server = closedAfterTest(await startServerBehind(oidc, [echo, { name: 'delete_note' }]));
  server.resource.metadata.scopes_supported = ['notes.read'];
  const addTool = (displayName: string) =>
    instance.api.create('/tools', { displayName, mcpUrl: server.url, authSubject });
  const lastToken = () =>
    server.mcp.received('tools/call').at(-1)!.headers.authorization!.slice('Bearer '.length);
  const endLastToken = async () => (await oidc.provider.AccessToken.find(lastToken()))!.destroy();
  return { oidc, server, addTool, lastToken, endLastToken };
}

async function whoami(toolId: string, contactId?: string) {
  const { body } = await instance.api.post(`/tools/${toolId}/call`, {
    name: 'whoami',
    arguments: {},
    contactId,
  });
  return body.modelText ?? body.code;
}

test('the organization authorizes, is refreshed, and disconnects', async () => {
  const { api, runtime } = instance;
  const { oidc, server, addTool, lastToken, endLastToken } = await setUp('shared');
  const tool = await addTool('Notes');
  expect(tool).toMatchObject({ status: 'needs_authorization', mcpAllowedTools: [] });

  const grant = await server.connect(api, tool.id, 'team');
  expect(grant).toMatchObject({
    status: 'active',
    holder: { kind: 'organization' },
    issuer: oidc.issuer,
    canRefresh: true,
  });
  expect(oidc.received('registration').map(({ params }) => params)).toMatchObject([
    {
      client_name: 'Patchbay',
      redirect_uris: [
        `${runtime.publicUrl}/oauth/mcp/callback`,
        `${runtime.publicUrl}/api/mcp/oauth/contacts/callback/`,
      ],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
  ]);
  expect(oidc.received('authorization')[0]!.params).toMatchObject({
    code_challenge_method: 'S256',
    resource: server.url,
    scope: 'notes.read offline_access',
    redirect_uri: `${runtime.publicUrl}/oauth/mcp/callback`,
  });
  const authorized = (await api.get(`/tools/${tool.id}`)).body;
  expect(authorized.status).toBe('connected');
  expect(authorized.mcpAllowedTools.toSorted()).toEqual(['echo_token', 'whoami']);

  for (let round = 0; round < 2; round++) {
    expect(await whoami(tool.id)).toBe('team');
    await endLastToken();
  }
  expect(await whoami(tool.id)).toBe('team');
  expect(
    oidc
      .received('token')
      .map(({ params, status }) => [params.grant_type, params.resource, params.client_secret, status]),
  ).toEqual(
    ['authorization_code', 'refresh_token', 'refresh_token'].map((type) => [
      type,
      server.url,
      undefined,
      200,
    ]),
  );

  const token = lastToken();
  expect((await api.delete(`/tools/${tool.id}/authorize`)).status).toBe(204);
  expect(await oidc.provider.AccessToken.find(token)).toBeUndefined();
  expect(await whoami(tool.id)).toBe('AUTHORIZATION_REQUIRED');
  expect((await api.get(`/tools/${tool.id}`)).body.status).toBe('needs_authorization');
  const trail = await trailOf(api, `action=grant&targetId=${tool.id}`);
  expect(trail.map(({ action }) => action)).toEqual(['grant.revoked', 'grant.created', 'grant.requested']);
});

test('two tools at one address keep their own accounts', async () => {
  const { api } = instance;
  const { oidc, server, addTool } = await setUp('contact');
  const [sales, support, contactId] = [
    await addTool('Sales'),
    await addTool('Support'),
    await addContact(instance),
  ];
  await server.connect(api, sales.id, 'seller', contactId);
  expect(await whoami(support.id, contactId)).toBe('AUTHORIZATION_REQUIRED');
  await server.connect(api, support.id, 'helper', contactId);
  expect([await whoami(sales.id, contactId), await whoami(support.id, contactId)]).toEqual([
    'seller',
    'helper',
  ]);
  expect(oidc.received('registration')).toHaveLength(1);

  expect((await api.delete(`/tools/${sales.id}/authorize?contactId=${contactId}`)).status).toBe(204);
  expect([await whoami(sales.id, contactId), await whoami(support.id, contactId)]).toEqual([
    'AUTHORIZATION_REQUIRED',
    'helper',
  ]);
  expect((await api.get(`/contacts/${contactId}/grants`)).body.results).toMatchObject([
    { tool: { name: 'Support' } },
  ]);
  expect((await api.request('DELETE', `/tools/${support.id}/authorize`, { contactId })).status).toBe(204);
  expect(await whoami(support.id, contactId)).toBe('AUTHORIZATION_REQUIRED');
});

test('members connect their own accounts, and see only those', async () => {
  const { oidc, addTool } = await setUp('member');
  const { id } = await addTool('Mail');
  const [first, second] = [
    await addMember(instance, instance.api, 'tester'),
    await addMember(instance, instance.api, 'member'),
  ];
  const { url, finish } = await first.console().grants.authorize({ id });
  expect(finish).toBe('session');
  const back = await oidc.authorize(url, { login: 'first' });
  expect((await openCallback(back, await cookieOf(instance, first))).body).toEqual({ connected: true });

  expect((await first.console().tools.call({ id, name: 'whoami', arguments: {} })).modelText).toBe('first');
  expect((await first.console().grants.connectors({})).results).toMatchObject([
    { toolId: id, grant: { status: 'active' } },
  ]);
  expect((await second.console().grants.connectors({})).results).toMatchObject([{ toolId: id, grant: null }]);
  await second.console().grants.revoke({ id });
  expect((await instance.api.get(`/tools/${id}/grants`)).body.results).toMatchObject([
    { holder: { id: first.id, kind: 'member' } },
  ]);

  expect((await instance.api.delete(`/tools/${id}/grants/${first.id}`)).status).toBe(204);
  await expect(first.console().tools.call({ id, name: 'whoami', arguments: {} })).rejects.toMatchObject({
    code: 'AUTHORIZATION_REQUIRED',
  });
  expect(oidc.received('revocation')).not.toEqual([]);
});

test("a registry entry's client is used, and no secret is kept or shown in the clear", async () => {
  const { api, runtime } = instance;
  const { oidc, server, addTool, lastToken, endLastToken } = await setUp('contact');
  const secret = 'p:q+r secret/%41';
  oidc.addClient({
    client_id: 'desk-app',
    client_secret: secret,
    redirect_uris: [`${runtime.publicUrl}/api/mcp/oauth/contacts/callback/`],
  });
  await api.create('/mcp/private-registry', {
    name: 'Desk',
    remoteMcpUrl: server.url,
    authType: 'oauth',
    oauthClientId: 'desk-app',
    oauthClientSecret: secret,
  });
  const [{ id }, contactId] = [await addTool('Desk'), await addContact(instance)];

  const { url } = await api.create(`/tools/${id}/authorize`, { contactId });
  const code = await server.codeFor(url, 'ada');
  const shown = [(await api.post(`/tools/${id}/authorize/confirm`, { contactId, code })).text];
  expect(await whoami(id, contactId)).toBe('ada');
  const firstToken = lastToken();
  await endLastToken();
  await api.create(`/tools/${id}/call`, { name: 'echo_token', arguments: {}, contactId });
  expect(oidc.received('registration')).toEqual([]);

  for (const path of [
    `/tools/${id}/grants`,
    `/tools/${id}/authorize/plan`,
    `/contacts/${contactId}/connectors`,
    '/executions',
    '/audit-events',
  ]) {
    const { status, text } = await api.get(path);
    expect(status).toBe(200);
    shown.push(text);
  }
  const stored = await storedText(instance.dataDirectory);
  expect(stored).toContain('grant.created');
  const everything = [...shown, stored, ...instance.logLines].join();
  const [exchange, refresh] = oidc.received('token').map(({ params }) => params);
  const secrets = [
    secret,
    code,
    paramsOf(url).state,
    exchange!.code,
    exchange!.code_verifier,
    refresh!.refresh_token,
    firstToken,
    lastToken(),
  ];
  expect(everything).toContain('desk-app');
  expect(secrets.filter((each) => everything.includes(each))).toEqual([]);
});
