import { isProcedure } from '@orpc/server';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { router } from '@/lib/api/router';
import { roleCovers, roleSchema } from '@/lib/features/members/roles';
import { startMcpServer, type Fixture } from './support/mcp-servers';
import { startModelStandIn, type ModelStandIn } from './support/model-stand-in';
import { restClient, type RestClient } from './support/rest-client';
import { sharedInstance } from './support/suite';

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
      fields: Object.keys((inputSchema as any)?.shape ?? {}),
    },
  ];
}
const operations = operationsIn(router);

type Ids = Awaited<ReturnType<typeof populate>>;
let server: Fixture;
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
  return {
    toolId: tool.id,
    modelId: model.id,
    agentId: agent.id,
    conversationId,
    callId: call.id,
    pendingId: pending[0].id,
    executionId: call.executionId,
    keyId: (await api.create('/api-keys', { name, role: 'member' })).id,
    organizationId: (await api.get('/organization')).body.id,
  };
}

const ID_IN_PATH: Record<string, keyof Ids> = {
  tools: 'toolId',
  models: 'modelId',
  agents: 'agentId',
  conversations: 'conversationId',
  executions: 'executionId',
  'api-keys': 'keyId',
};

/** Valid input for any operation. One that needs more fails here with a 400, until this knows it. */
function inputFor({ path, fields }: any, ids: Ids) {
  const values: Record<string, unknown> = {
    ...ids,
    id: ids[ID_IN_PATH[path.split('/')[1]]!],
    conversation: ids.conversationId,
    tools: [{ toolId: ids.toolId }],
    name: 'get_card',
    slug: 'another',
    mcpUrl: server.url,
    serverTools: [{ name: 'get_card', definitionHash: 'any' }],
    message: { content: 'Hello' },
    content: path.includes('/cards/') ? [] : 'Hello',
    accept: true,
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

const namesAnObject = (field: string) => /^(id|conversation|tools)$|Id$/.test(field) && field !== 'contactId';
const everythingOf = async ({ api, ids }: typeof owner) =>
  Promise.all(
    [
      '/tools',
      '/models',
      '/agents',
      '/executions',
      '/audit-events',
      '/organization',
      `/conversations/${ids.conversationId}`,
    ].map(async (path) => (await api.get(path)).text),
  );
let before: string[];

beforeAll(async () => {
  const tools = [{ name: 'get_card', _meta: { ui: { resourceUri: 'ui://card' } } }, { name: 'delete_card' }];
  server = await startMcpServer(tools, { 'ui://card': { text: '<p>Card</p>' } });
  standIn = await startModelStandIn();
  owner = { api: instance.api, ids: await populate(instance.api, 'Private') };
  const { api } = await instance.addOrganization();
  stranger = { api, ids: await populate(api, 'Stranger') };
  before = await everythingOf(owner);
});
afterAll(() => Promise.all([server.close(), standIn.close()]));

describe.each(operations)('$name', (operation) => {
  test('refuses an anonymous caller, over REST and in the console', async () => {
    const input = inputFor(operation, owner.ids);
    for (const key of [null, 'pb_not_a_key'])
      expect((await send(restClient(instance.url, key), operation, input)).status).toBe(401);
    for (const session of [undefined, 'not-a-session']) {
      const call = operation.name
        .split('.')
        .reduce((node: any, key: string) => node[key], instance.host.clientFor(session));
      await expect(call(input)).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
    }
  });

  test.each(roleSchema.options.filter((role) => !roleCovers(role, operation.role)))(
    'refuses the role %s',
    async (role) => {
      const { key } = await stranger.api.create('/api-keys', { name: role, role });
      expect(
        (await send(restClient(instance.url, key), operation, inputFor(operation, stranger.ids))).status,
      ).toBe(403);
    },
  );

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
      expect({ status, code: body?.code }).toEqual({ status: 404, code: 'NOT_FOUND' });
    },
  );
});

test('and none of that changed or called anything', async () => {
  expect(operations.length).toBeGreaterThan(40);
  expect(await everythingOf(owner)).toEqual(before);
  expect(server.received('tools/call')).toHaveLength(2);
});
