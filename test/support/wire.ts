import type { ServerResponse } from 'node:http';
import type { Intercept, SeenRequest } from './mcp-servers';

export const AS_JSON = { 'content-type': 'application/json' };
export const AS_EVENTS = { 'content-type': 'text/event-stream' };

export const textResult = (text: string) => ({ content: [{ type: 'text', text }] });
export const rpcReply = (id: unknown, result: unknown) => JSON.stringify({ jsonrpc: '2.0', id, result });

/** Answers one JSON-RPC method by hand, and leaves the rest to the SDK. */
export function answering(
  method: string,
  answer: (response: ServerResponse, message: any, seen: SeenRequest) => unknown,
): Intercept {
  return async (seen, response) => {
    if (seen.message?.method !== method) return false;
    await answer(response, seen.message, seen);
    return true;
  };
}

/** Writes `chunk` for as long as the client reads. */
export function pour(response: ServerResponse, chunk: string | Buffer): void {
  const fill = () => {
    while (!response.destroyed && response.write(chunk));
  };
  response.on('drain', fill);
  fill();
}
