import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import type { Generation } from './asking-servers';
import { listenOnLoopback } from './loopback';
import { startMcpServer, type FixtureTool } from './mcp-servers';
import { textResult } from './wire';

/** Like `startMcpServer`, at revision 2026-07-28. A `run` gets the SDK's `mcpReq`, which also has `sendNotification`. */
async function startModernServer(tools: FixtureTool[], resources: Record<string, object> = {}) {
  const handler = createMcpHandler(() => {
    const server = new Server(
      { name: 'fixture', version: '1.0.0' },
      { capabilities: { tools: {}, resources: {} } },
    );
    server.setRequestHandler('tools/list', () => ({
      tools: tools.map(({ run: _run, ...tool }) => ({ inputSchema: { type: 'object' as const }, ...tool })),
    }));
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const { run = (args: unknown) => JSON.stringify(args) } = tools.find(
        ({ name }) => name === params.name,
      )!;
      const result = await run(params.arguments ?? {}, { ...mcpReq, sendNotification: mcpReq.notify } as any);
      return typeof result === 'string' ? textResult(result) : (result as any);
    });
    server.setRequestHandler('resources/read', ({ params: { uri } }) => {
      if (!resources[uri]) throw new Error(`No resource ${uri}`);
      return { contents: [{ uri, mimeType: 'text/html;profile=mcp-app', ...resources[uri] } as any] };
    });
    return server;
  });
  const { origin, close } = await listenOnLoopback(toNodeHandler(handler));
  return { url: origin, close };
}

export const startServerOf = (generation: Generation, ...given: Parameters<typeof startMcpServer>) =>
  (generation === '2026-07-28' ? startModernServer : startMcpServer)(...given);

/** Takes the second argument of a `run`. */
export async function reportProgress({ sendNotification, _meta }: any, progress: object) {
  const progressToken = _meta?.progressToken;
  if (progressToken !== undefined)
    await sendNotification({ method: 'notifications/progress', params: { progressToken, ...progress } });
}
