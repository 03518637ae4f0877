import type { ServerResponse } from 'node:http';
import { restoreIntegers, stringifyExact } from '@/lib/platform/exact-json';
import type { RequestId } from './messages';
import type { RpcError } from './rpc-error';

/** Proxies drop a stream that is silent for a minute, and a person may take longer over a question. */
const HEARTBEAT_MS = 15_000;

/** One JSON-RPC response, printed. */
export interface Printed {
  status: number;
  json: string;
}

export function printResult(id: RequestId, resultJson: string): Printed {
  return {
    status: 200,
    json: restoreIntegers(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${resultJson}}`),
  };
}

export function printError(id: RequestId | null, { status, code, message, data }: RpcError): Printed {
  return { status, json: stringifyExact({ jsonrpc: '2.0', id, error: { code, message, data } }) };
}

/** Answers one POST: with plain JSON, unless a message has to go ahead of the result. */
export class Responder {
  #isStreaming = false;

  constructor(
    readonly response: ServerResponse,
    readonly canStream: boolean,
  ) {}

  /** With `mayDrop`, the message is left out while the client is not keeping up. */
  send(message: object, { mayDrop = false } = {}): void {
    const { response } = this;
    if (!this.canStream || response.writableEnded || response.destroyed) return;
    if (mayDrop && response.writableLength > 1024 * 1024) return;
    if (!this.#isStreaming) this.#startStream();
    response.write(event(stringifyExact({ jsonrpc: '2.0', ...message })));
  }

  /** Null stands for a message that takes no response, or a request that was cancelled. */
  finish(printed: Printed | null | (Printed | null)[]): void {
    const { response } = this;
    const all = Array.isArray(printed) ? printed.filter((one) => one !== null) : printed ? [printed] : [];
    if (this.#isStreaming) return void response.end(all.map(({ json }) => event(json)).join(''));
    const [first] = all;
    if (!first) return void response.writeHead(202, { 'content-length': 0 }).end();

    const isBatch = Array.isArray(printed);
    const json = isBatch ? `[${all.map((one) => one.json).join()}]` : first.json;
    if (first.status === 401) response.setHeader('www-authenticate', 'Bearer');
    const headers = ['content-type', 'application/json', 'content-length', String(Buffer.byteLength(json))];
    response.writeHead(isBatch ? 200 : first.status, headers).end(json);
  }

  #startStream(): void {
    const { response } = this;
    this.#isStreaming = true;
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });
    const heartbeat = setInterval(() => response.writableEnded || response.write(':\n\n'), HEARTBEAT_MS);
    response.once('close', () => clearInterval(heartbeat));
  }
}

const event = (json: string): string => `event: message\ndata: ${json}\n\n`;
