import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, onTestFinished } from 'vitest';
import { copyStored } from '../support/copy-stored';
import { dropDatabaseFor } from '../support/database';
import { startInstance, type Instance } from '../support/instance';
import { startMcpServer, type Fixture, type FixtureTool } from '../support/mcp-servers';
import { startModelStandIn, type ModelRequest, type ModelStandIn } from '../support/model-stand-in';
import { eventsIn } from '../support/rest-client';
import { scratchDirectory } from '../support/scratch';

export const MODEL_KEY = 'sk-stand-in-0123456789';
export const readOnly = { annotations: { readOnlyHint: true } };

interface AgentOptions {
  /** Null makes an agent without a model. */
  model?: object | null;
  tool?: object;
  choice?: object;
  agent?: object;
  resources?: Record<string, object>;
  /** Who to be. */
  as?: object;
}

/** A promise that the test settles, to hold a server or the model at a known point. */
export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

export function resultsIn({ turns }: ModelRequest): string[] {
  return turns.filter(({ role }) => role === 'result').map(({ text }) => text);
}

/** One Patchbay and one model stand-in for a test file. Each test adds its own servers and agents. */
export function createWorld() {
  const servers: Fixture[] = [];
  let agentCount = 0;

  const world = {
    instance: undefined as unknown as Instance,
    model: undefined as unknown as ModelStandIn,
    get api() {
      return world.instance.api;
    },

    /** A tool on a new server, with every server tool enabled by name. */
    async addTool(tools: FixtureTool[], { tool, resources }: AgentOptions = {}) {
      const server = await startMcpServer(tools, resources);
      servers.push(server);
      const { id } = await world.api.create('/tools', {
        displayName: 'Shop',
        mcpUrl: server.url,
        mcpAllowedTools: tools.map(({ name }) => name),
        ...tool,
      });
      return { server, toolId: id as string };
    },

    async addModel(fields: object = {}): Promise<string> {
      const defaults = { name: 'Stand-in', provider: 'openai', model: 'stand-in', contextWindow: 100_000 };
      return (
        await world.api.create('/models', {
          ...defaults,
          baseUrl: world.model.url,
          apiKey: MODEL_KEY,
          ...fields,
        })
      ).id;
    },

    async addAgent(toolId: string, options: AgentOptions = {}): Promise<string> {
      const { id } = await world.api.create('/agents', {
        name: 'Helper',
        slug: `helper-${++agentCount}`,
        modelId: options.model === null ? null : await world.addModel(options.model),
        tools: [{ toolId, ...options.choice }],
        ...options.agent,
      });
      return id;
    },

    async addContact(name = 'Customer', fields: object = {}): Promise<string> {
      return (await world.api.create('/contacts', { name, sourceId: randomUUID(), ...fields })).id;
    },

    /** A second Patchbay on a copy of the data as it is stored now, which is what a crash leaves. */
    async afterCrash() {
      const copy = scratchDirectory();
      await copyStored(world.instance.dataDirectory, copy.path);
      const instance = await startInstance({ PATCHBAY_DATA_DIR: copy.path });
      onTestFinished(async () => {
        await instance.close();
        copy.remove();
        await dropDatabaseFor(copy.path);
      });
      return instance;
    },

    /** An agent with one tool, and a conversation with it. */
    async chatWith(tools: FixtureTool[], options: AgentOptions = {}) {
      const { server, toolId } = await world.addTool(tools, options);
      return world.chatOn(server, toolId, await world.addAgent(toolId, options), options.as);
    },

    async chatOn(server: Fixture, toolId: string, agentId: string, as: object = {}) {
      const { id } = await world.api.create('/conversations', { agentId, ...as });
      const path = `/conversations/${id}`;
      const stream = async (action: string, body?: unknown) =>
        eventsIn((await world.api.post(`${path}/${action}`, body)).text);
      const messages = async (): Promise<any[]> => (await world.api.get(path)).body.messages;
      return {
        server,
        toolId,
        agentId,
        id: id as string,
        path,
        messages,
        reply: async () => (await messages()).at(-1),
        send: (content = 'Go on') => stream('messages', { content }),
        command: (name: string, given: object = {}) => stream('commands', { toolId, name, arguments: given }),
        ask: (content = 'Go on', more: object = {}) =>
          world.api.post(`/agents/${agentId}/completions`, {
            message: { content },
            conversation: id,
            ...more,
          }),
        answer: (pendingId: string, accept: boolean, code?: string) =>
          world.api.post(`${path}/pending/${pendingId}`, { accept, code }),
        catalog: async () =>
          (await world.api.get(`/agents/${agentId}/catalog?${new URLSearchParams({ ...as })}`)).body,
        calls: () => server.received('tools/call').map(({ message }) => message.params),
        executions: async (): Promise<any[]> =>
          (await world.api.get(`/executions?conversationId=${id}`)).body.results,
      };
    },
  };

  beforeAll(async () => {
    world.instance = await startInstance();
    world.model = await startModelStandIn();
  });
  afterEach(() => world.model.reset());
  afterAll(async () => {
    await world.model.close();
    await world.instance.close();
    await Promise.all(servers.map((server) => server.close()));
  });
  return world;
}

export function toolsIn({ tools }: ModelRequest): string[] {
  return tools.map(({ name }) => name);
}

export async function collect<Event>(stream: Promise<AsyncIterable<Event>>): Promise<Event[]> {
  const events: Event[] = [];
  for await (const event of await stream) events.push(event);
  return events;
}
