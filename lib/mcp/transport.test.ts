import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { Pending, ServerTransport } from './transport';

class Listening extends ServerTransport {
  hasSession = true;
  start = async () => {};
  endSession = async () => {};
  post = async () => {};
  hear = (message: object, on?: Pending) =>
    this.deliver({ jsonrpc: '2.0', ...message } as JSONRPCMessage, on);
}

test('a question that the server withdraws is forgotten, and its neighbour is not', () => {
  const transport = new Listening(undefined as never);
  const call = new Pending(1, { tap: undefined });
  for (const id of [7, 8]) transport.hear({ id, method: 'elicitation/create' }, call);
  transport.hear({ method: 'notifications/cancelled', params: { requestId: 7 } });
  expect([...transport.sources.keys()]).toEqual([8]);
});
