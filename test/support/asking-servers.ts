import { toNodeHandler } from '@modelcontextprotocol/node';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { listenOnLoopback } from './loopback';
import { startMcpServer } from './mcp-servers';

export const GENERATIONS = ['2025-11-25', '2026-07-28'] as const;
export type Generation = (typeof GENERATIONS)[number];

/** The parameters of one `elicitation/create`. */
export type Asked = Record<string, any>;

/**
 * A server on the official SDK of one generation. Its `book_room` asks the questions of each round together, and
 * answers with all that it was told, as JSON. `book_room` counts as a write.
 */
export async function startAskingServer(generation: Generation, rounds: Asked[][]) {
  const seen = { started: 0, cancelled: 0, finished: [] as unknown[][] };
  function finish(answers: unknown[]) {
    seen.finished.push(answers);
    return { content: [{ type: 'text' as const, text: JSON.stringify(answers) }] };
  }

  async function holdOpen(_args: unknown, { sendRequest, signal }: any) {
    seen.started++;
    signal.addEventListener('abort', () => seen.cancelled++);
    const answers: unknown[] = [];
    for (const asked of rounds.flat()) {
      const params = asked.url ? { mode: 'url', elicitationId: 'one', ...asked } : asked;
      answers.push(await sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema));
      signal.throwIfAborted();
    }
    return finish(answers);
  }
  if (generation === '2025-11-25') {
    const { url, close } = await startMcpServer([{ name: 'book_room', run: holdOpen }]);
    return { url, close, seen };
  }

  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'rooms', version: '1' });
    server.registerTool('book_room', { inputSchema: z.object({}) }, (_args, { mcpReq }) => {
      const { round, told } = JSON.parse(mcpReq.requestState<string>() ?? '{"round":0,"told":[]}');
      if (round === 0) seen.started++;
      const answers = [
        ...told,
        ...(rounds[round - 1] ?? []).map((_, at) => mcpReq.inputResponses?.[`q${at}`]),
      ];
      if (round === rounds.length) return finish(answers);
      const requests = rounds[round]!.map((asked: any, at) => [
        `q${at}`,
        asked.url ? inputRequired.elicitUrl(asked) : inputRequired.elicit(asked),
      ]);
      return inputRequired({
        inputRequests: Object.fromEntries(requests),
        requestState: JSON.stringify({ round: round + 1, told: answers }),
      });
    });
    return server;
  });
  const { origin, close } = await listenOnLoopback(toNodeHandler(handler));
  return { url: origin, close, seen };
}
