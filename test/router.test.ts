import { isProcedure } from '@orpc/server';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { router } from '@/lib/api/router';
import { roleCovers, roleSchema, type Role } from '@/lib/features/members/roles';
import { GuestLimits } from '@/lib/features/widget/limits';
import { newId } from '@/lib/platform/ids';
import { startMcpServer, type Fixture } from './support/mcp-servers';
import { startModelStandIn, type ModelStandIn } from './support/model-stand-in';
import { startOAuthServer, type OAuthServer } from './support/oauth-server';
import { restClient, type RestClient } from './support/rest-client';
import { sharedInstance } from './support/suite';
import { admitVisitor, widgetClient, widgetRpc } from './support/widget';

const instance = sharedInstance();

function operationsIn(node: any, path: string[] = []): any[] {
  if (!isProcedure(node))
    return Object.entries(node).flatMap(([key, child]) => operationsIn(child, [...path, key]));
  const { route, meta, inputSchema } = node['~orpc'];
  return [
    {
      name: path.join('.'),
      method: route.method,
      path: route.path,
      role: meta.role,
      widget: meta.widget,
      isOperators: meta.operatorOnly === true,
      fields: Object.keys((inputSchema as any)?.shape ?? {}),
    },
  ];
}
const operations = operationsIn(router);

type Ids = Awaited<ReturnType<typeof populate>>;
let server: Fixture;
let oauth: OAuthServer;
let standIn: ModelStandIn;
let owner: { api: RestClient; ids: Ids };
let stranger: { api: RestClient; ids: Ids };

/** One of everything, named so that a leak can be seen. */
async function populate(api: RestClient, name: string) {
  const tool = await api.create('/tools', {
    displayName: name,
    mcpUrl: server.url,
    mcpAllowedTools: ['get_card', 'delete_card'],
  });
  const model = await api.create('/models', {
    name,
    provider: 'openai_compatible',
    model: 'm',
    contextWindow: 8000,
    baseUrl: standIn.url,
  });
  const agent = await api.create('/agents', {
    name,
    slug: 'agent',
    modelId: model.id,
    tools: [{ toolId: tool.id }],
  });
  standIn.script({ calls: [{ name: 'get_card' }] }, { calls: [{ name: 'delete_card' }] });
  const { conversationId, pending } = await api.create(`/agents/${agent.id}/completions`, {
    message: { content: name },
  });
  const [call] = (await api.get(`/conversations/${conversationId}`)).body.messages[1].parts;
  const mcpCredentials = [{ toolId: tool.id, headers: { 'X-Key': 'credential' } }];
  const { contactId } = await api.create('/setup-contact-credentials', { sourceId: name, mcpCredentials });
  const guarded = await api.create('/tools', {
    displayName: name,
    mcpUrl: oauth.url,
    authSubject: 'contact',
  });
  await oauth.connect(api, guarded.id, name, contactId);
  const organizationId = (await api.get('/organization')).body.id;
  return {
    inboxId: (await api.create('/inboxes', { name, agentId: agent.id, allowsAnonymous: true })).id,
    attachmentId: (await api.create(`/attachments?filename=${name}`, name)).id,
    auditEventId: (await api.get('/audit-events')).body.results[0].id,
    contactId,
    guardedId: guarded.id,
    holderId: contactId,
    registryId: (
      await api.create('/mcp/private-registry', { name, remoteMcpUrl: server.url, authType: 'none' })
    ).id,
    invitationId: (await api.create('/members', { email: `invited-${name}@example.com`, role: 'member' })).id,
    memberId: (await addMember(organizationId, 'member')).memberId,
    toolId: tool.id,
    modelId: model.id,
    agentId: agent.id,
    conversationId,
    callId: call.id,
    pendingId: pending[0].id,
    executionId: call.executionId,
    keyId: (await api.create('/api-keys', { name, role: 'member' })).id,
    organizationId,
  };
}

/** A member with a session, as if they had accepted an invitation. */
async function addMember(organizationId: string, role: Role) {
  const [userId, memberId, sessionId] = [newId('user'), newId('member'), newId('session')];
  const sessions = { create: { id: sessionId, organizationId, expiresAt: new Date(Date.now() + 3_600_000) } };
  const memberships = { create: { id: memberId, organizationId, role } };
  await instance.runtime.db.user.create({
    data: { id: userId, email: `${userId}@example.com`, name: role, sessions, memberships },
  });
  return { memberId, sessionId };
}

function callInConsole(session: string | undefined, { name }: any, input: object) {
  return name.split('.').reduce((node: any, key: string) => node[key], instance.host.clientFor(session))(
    input,
  );
}

const ID_IN_PATH: Record<string, keyof Ids> = {
  tools: 'toolId',
  models: 'modelId',
  agents: 'agentId',
  conversations: 'conversationId',
  executions: 'executionId',
  'api-keys': 'keyId',
  contacts: 'contactId',
  inboxes: 'inboxId',
  'audit-events': 'auditEventId',
  attachments: 'attachmentId',
  mcp: 'registryId',
  members: 'memberId',
  invitations: 'invitationId',
  organizations: 'organizationId',
  'certificate-exceptions': 'toolId',
};

/** Valid input for any operation. One that needs more fails here with a 400, until this knows it. */
function inputFor({ path, fields }: any, ids: Ids) {
  const values: Record<string, unknown> = {
    ...ids,
    id: /^\/tools\/.*(authoriz|grants|registration)/.test(path)
      ? ids.guardedId
      : ids[ID_IN_PATH[path.split('/')[1]]!],
    targetId: ids.toolId,
    actorId: ids.keyId,
    mcpCredentials: [{ toolId: ids.toolId, headers: { A: 'b' } }],
    sourceId: 'another',
    headers: { A: 'b' },
    origin: 'https://cdn.example.com',
    code: 'ABCD-EFGH',
    role: 'member',
    conversation: ids.conversationId,
    tools: [{ toolId: ids.toolId }],
    name: 'get_card',
    slug: 'another',
    mcpUrl: server.url,
    serverTools: [{ name: 'get_card', definitionHash: 'any' }],
    message: { content: 'Hello' },
    content: path.includes('/cards/') ? [] : 'Hello',
    accept: true,
    ...(path === '/attachments/uploads' && { filename: 'note.txt', sizeBytes: 4 }),
    uri: 'ui://card',
  };
  return Object.fromEntries(
    fields.filter((field: string) => field in values).map((field: string) => [field, values[field]]),
  );
}

function send(api: RestClient, { method, path }: any, input: Record<string, any>) {
  const rest = { ...input };
  const filled = path.replace(/\{(\w+)\}/g, (_: string, field: string) => (delete rest[field], input[field]));
  return method === 'GET'
    ? api.get(`${filled}?${new URLSearchParams(rest)}`)
    : api.request(method, filled, rest);
}

const namesAnObject = (field: string) =>
  /^(id|conversation|tools|mcpCredentials)$|Id$/.test(field) &&
  field !== 'sourceId' &&
  field !== 'oauthClientId';
const everythingOf = async ({ api, ids }: typeof owner) =>
  Promise.all(
    [
      '/tools',
      '/models',
      '/agents',
      '/executions',
      '/audit-events',
      '/organization',
      '/contacts',
      '/inboxes',
      '/members',
      '/invitations',
      '/mcp/private-registry',
      `/contacts/${ids.contactId}/grants`,
      `/contacts/${ids.contactId}/mcp-credentials`,
      `/conversations/${ids.conversationId}`,
    ].map(async (path) => (await api.get(path)).text),
  );
let before: string[];

beforeAll(async () => {
  const tools = [{ name: 'get_card', _meta: { ui: { resourceUri: 'ui://card' } } }, { name: 'delete_card' }];
  server = await startMcpServer(tools, { 'ui://card': { text: '<p>Card</p>' } });
  oauth = await startOAuthServer();
  standIn = await startModelStandIn();
  owner = { api: instance.api, ids: await populate(instance.api, 'Private') };
  const { api } = await instance.addOrganization();
  stranger = { api, ids: await populate(api, 'Stranger') };
  before = await everythingOf(owner);
});
afterAll(() => Promise.all([server.close(), oauth.close(), standIn.close()]));

describe.each(operations)('$name', (operation) => {
  test('refuses an anonymous caller, over REST and in the console', async () => {
    const input = inputFor(operation, owner.ids);
    for (const key of [null, 'pb_not_a_key'])
      expect((await send(restClient(instance.url, key), operation, input)).status).toBe(401);
    for (const session of [undefined, 'not-a-session']) {
      await expect(callInConsole(session, operation, input)).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
    }
  });

  const isRefused = (role: Role) => operation.isOperators || !roleCovers(role, operation.role);
  test.each(roleSchema.options.filter(isRefused))(
    'refuses the role %s, as a key and as a member',
    async (role) => {
      const { key } = await stranger.api.create('/api-keys', { name: role, role });
      const { sessionId } = await addMember(stranger.ids.organizationId, role);
      const input = inputFor(operation, stranger.ids);
      expect((await send(restClient(instance.url, key), operation, input)).status).toBe(403);
      await expect(callInConsole(sessionId, operation, input)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    },
  );

  // The operator's operations span organizations by design.
  if (operation.isOperators) return;

  const idFields = operation.fields.filter(namesAnObject);
  const isList = operation.method === 'GET' && !operation.path.includes('{');
  // All ids at once, then each alone among the stranger's own.
  const mixes = [idFields, ...(idFields.length > 1 ? idFields.map((field: string) => [field]) : [])];

  test.each(isList ? mixes.map((fields) => ({ fields })) : [])(
    "shows nothing of another organization's, filtered by $fields",
    async ({ fields }) => {
      const foreign = inputFor({ ...operation, fields }, owner.ids);
      const { status, text } = await send(stranger.api, operation, foreign);
      expect(status).toBe(200);
      for (const leak of ['Private', ...Object.values(owner.ids)]) expect(text).not.toContain(leak);
    },
  );

  test.each(isList || idFields.length === 0 ? [] : mixes.map((fields) => ({ fields })))(
    "refuses another organization's $fields",
    async ({ fields }) => {
      const foreign = inputFor({ ...operation, fields }, owner.ids);
      expect(Object.values(foreign).filter(Boolean)).toHaveLength(fields.length);
      const { status, body } = await send(stranger.api, operation, {
        ...inputFor(operation, stranger.ids),
        ...foreign,
      });
      // The contract makes this one a 400, since the tool is only a field of its input.
      const expected = operation.name === 'contacts.setup' ? [400, 'BAD_REQUEST'] : [404, 'NOT_FOUND'];
      expect([status, body?.code]).toEqual(expected);
    },
  );
});

test('and none of that changed or called anything', async () => {
  expect(operations.length).toBeGreaterThan(40);
  expect(await everythingOf(owner)).toEqual(before);
  expect(server.received('tools/call')).toHaveLength(2);
});

describe('a widget token', () => {
  const KINDS = ['contact', 'visitor'] as const;
  const open = operations.filter(({ widget }) => widget);
  let home: typeof owner;
  let otherInboxId: string;
  let neighbours: Record<string, Guest>;
  let beforehand: string[];

  type Guest = Awaited<ReturnType<typeof addGuest>>;

  async function tokenOf(kind: (typeof KINDS)[number], sourceId: string, inboxId: string, { api } = home) {
    if (kind === 'visitor') return { widgetToken: (await admitVisitor(instance.url, inboxId)).token };
    return api.create('/setup-contact-credentials', { sourceId, inboxId, mcpCredentials: [] });
  }

  /** Someone with a conversation that has a file, a card and a call that waits. */
  async function addGuest(
    kind: (typeof KINDS)[number],
    sourceId: string,
    inboxId?: string,
    organization = home,
  ) {
    const { widgetToken, contactId } = await tokenOf(
      kind,
      sourceId,
      inboxId ?? organization.ids.inboxId,
      organization,
    );
    const api = widgetClient(instance.url, widgetToken);
    const { id: conversationId } = await api.create('/conversations', { agentId: organization.ids.agentId });
    const { id: attachmentId, uploadUrl } = await api.create('/attachments/uploads', {
      filename: 'a.txt',
      sizeBytes: 4,
    });
    await fetch(uploadUrl, { method: 'PUT', body: 'text' });
    standIn.script({ calls: [{ name: 'get_card' }] }, { calls: [{ name: 'delete_card' }] });
    await api.create(`/conversations/${conversationId}/messages`, {
      content: 'Private',
      attachments: [attachmentId],
    });
    const [card, waiting] = (await api.get(`/conversations/${conversationId}`)).body.messages[1].parts;
    const own = { conversationId, attachmentId, callId: card.id, pendingId: waiting.id, contactId };
    return { api, own, ids: { ...organization.ids, ...own } as Ids };
  }
  const everythingOfNeighbours = () =>
    Promise.all(
      Object.values(neighbours).flatMap(({ api, own }) => [
        api.get(`/conversations/${own.conversationId}`).then(({ text }) => text),
        api.get(`/attachments/${own.attachmentId}`).then(({ body }) => body.sha256),
      ]),
    );

  beforeAll(async () => {
    const { api } = await instance.addOrganization();
    home = { api, ids: await populate(api, 'Home') };
    const { agentId, toolId, guardedId, conversationId, attachmentId, callId, pendingId, contactId } =
      home.ids;
    await api.patch(`/agents/${agentId}`, { tools: [{ toolId }, { toolId: guardedId }] });
    otherInboxId = (await api.create('/inboxes', { name: 'Other', agentId, allowsAnonymous: true })).id;
    neighbours = {
      'another contact': await addGuest('contact', 'neighbour'),
      'another visitor': await addGuest('visitor', ''),
      'the same contact in another inbox': await addGuest('contact', 'me', otherInboxId),
      'another organization': await addGuest('contact', 'me', undefined, stranger),
      'an API key': {
        api,
        ids: home.ids,
        own: { conversationId, attachmentId, callId, pendingId, contactId },
      },
    };
    beforehand = await everythingOfNeighbours();
  });

  // All these tests together are more than a minute's allowance.
  beforeEach(() => void (instance.runtime.guestLimits = new GuestLimits()));

  describe.each(KINDS)('of a %s', (kind) => {
    let token: string;
    let sessionId: string;
    beforeAll(async () => {
      token = (await tokenOf(kind, 'me', home.ids.inboxId)).widgetToken;
      ({ sessionId } = await addMember(home.ids.organizationId, 'owner'));
    });

    test.each(operations.filter(({ widget }) => !widget))(
      "is refused by $name, also beside an owner's cookie",
      async (operation) => {
        const input = inputFor(operation, home.ids);
        const { status, body } = await send(widgetClient(instance.url, token), operation, input);
        expect([status, body.message]).toEqual([403, 'A widget token cannot do this.']);
        expect(
          (await instance.host.handleRpc(widgetRpc(operation.name, token, input), sessionId)).status,
        ).toBe(403);
      },
    );

    test.each(open)("reaches its own and nobody else's through $name", async (operation) => {
      const me = await addGuest(kind, 'me');
      const inputOf = (ids: Ids) =>
        Object.fromEntries(
          Object.entries(inputFor(operation, ids)).filter(([, value]) => value !== undefined),
        );
      const mine = inputOf(me.ids);
      const isList = operation.method === 'GET' && !operation.path.includes('{');

      for (const [who, neighbour] of Object.entries(neighbours)) {
        const foreign = Object.entries(inputOf(neighbour.ids)).filter(
          ([field, value]) => namesAnObject(field) && value !== mine[field],
        );
        // All of the neighbour's ids at once, then each alone among the token's own.
        for (const mix of foreign.length > 0 ? [foreign, ...foreign.map((entry) => [entry])] : []) {
          const { status, text } = await send(me.api, operation, { ...mine, ...Object.fromEntries(mix) });
          expect(status, `${who}: ${JSON.stringify(mix)}`).toBe(isList ? 200 : 404);
          expect(text).not.toContain(neighbour.own.conversationId);
        }
      }

      // The same request works with its own ids, so the refusals were about whose they are.
      const { status, text } = await send(me.api, operation, mine);
      const cannotConnect = kind === 'visitor' && operation.name === 'grants.authorize';
      expect({ text, succeeded: status < 300 }).toEqual({ text, succeeded: !cannotConnect });
      await me.api.post(`/conversations/${me.own.conversationId}/stop`);
    });
  });

  test("and none of that changed a neighbour's", async () => {
    expect(await everythingOfNeighbours()).toEqual(beforehand);
  });

  test('what it may do is a decision, and so is listed here', () => {
    expect(open.every(({ role, isOperators }) => role === 'member' && !isOperators)).toBe(true);
    expect(Object.fromEntries(open.map(({ name, widget }) => [name, widget]))).toMatchInlineSnapshot(`
      {
        "attachments.delete": "request",
        "attachments.get": "request",
        "attachments.prepare": "message",
        "cards.call": "call",
        "cards.html": "request",
        "cards.readResource": "call",
        "cards.sandbox": "request",
        "cards.setContext": "request",
        "conversations.create": "message",
        "conversations.decide": "call",
        "conversations.delete": "request",
        "conversations.get": "request",
        "conversations.list": "request",
        "conversations.send": "message",
        "conversations.stop": "request",
        "conversations.watch": "request",
        "grants.authorize": "call",
      }
    `);
  });
});

test('what each role may do is a decision, and so is listed here', () => {
  const openTo = (role: Role) =>
    operations
      .filter((each) => each.role === role && !each.isOperators)
      .map(({ name }): string => name)
      .toSorted();
  expect({ member: openTo('member'), tester: openTo('tester'), owner: openTo('owner') })
    .toMatchInlineSnapshot(`
    {
      "member": [
        "attachments.delete",
        "attachments.download",
        "attachments.get",
        "attachments.list",
        "attachments.prepare",
        "attachments.upload",
        "cards.call",
        "cards.html",
        "cards.readResource",
        "cards.sandbox",
        "cards.setContext",
        "conversations.agents",
        "conversations.create",
        "conversations.decide",
        "conversations.delete",
        "conversations.get",
        "conversations.list",
        "conversations.send",
        "conversations.stop",
        "conversations.watch",
        "grants.authorize",
        "grants.confirm",
        "grants.connectors",
        "grants.revoke",
        "members.leave",
        "organization.get",
        "viewer.changePassword",
        "viewer.get",
        "viewer.switchOrganization",
        "viewer.unlinkSingleSignOn",
      ],
      "owner": [
        "organization.update",
      ],
      "tester": [
        "agents.catalog",
        "agents.complete",
        "agents.get",
        "agents.list",
        "conversations.answerPending",
        "conversations.runCommand",
        "conversations.trace",
        "credits.get",
        "credits.outlook",
        "doctor.examine",
        "executions.export",
        "executions.get",
        "executions.list",
        "models.get",
        "models.list",
        "overview.activity",
        "overview.get",
        "tools.call",
        "tools.get",
        "tools.list",
        "tools.serverTools",
        "usage.agents",
        "usage.get",
        "usage.tools",
      ],
    }
  `);
});
