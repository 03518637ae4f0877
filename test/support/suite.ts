import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startInstance, type Instance } from './instance';
import { startMcpServer, type FixtureTool } from './mcp-servers';

/** One instance for a whole test file. Its fields are there once the tests run. */
export function sharedInstance(...given: Parameters<typeof startInstance>): Instance {
  const instance = {} as Instance;
  beforeAll(async () => void Object.assign(instance, await startInstance(...given)));
  afterAll(() => instance.close());
  return instance;
}

export function closedAfterTest<Resource extends { close: () => unknown }>(resource: Resource): Resource {
  onTestFinished(async () => {
    await resource.close();
  });
  return resource;
}

/** Starts a server with these server tools and adds it as a tool. */
export async function addFixture(
  { api }: Pick<Instance, 'api'>,
  tools: FixtureTool[],
  settings: object = {},
  url: 'url' | 'sseUrl' = 'url',
) {
  const server = closedAfterTest(await startMcpServer(tools));
  const tool = await api.create('/tools', { displayName: 'Fixture', mcpUrl: server[url], ...settings });
  return {
    server,
    tool,
    path: `/tools/${tool.id}`,
    call: (name: string, args: object = {}, more: object = {}) =>
      api.post(`/tools/${tool.id}/call`, { name, arguments: args, ...more }),
    /** Newest first. */
    executions: async () =>
      (await api.get(`/executions?toolId=${tool.id}&pageSize=100`)).body.results as any[],
    async serverTools() {
      const { results } = (await api.get(`/tools/${tool.id}/server-tools`)).body;
      return Object.fromEntries(results.map((each: any) => [each.name, each]));
    },
  };
}

/** A promise that the test settles. */
export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
