import type { ServerResponse } from 'node:http';
import { restoreIntegers, stringifyExact } from '@/lib/platform/exact-json';
import type { RequestId } from './messages';
import type { RpcError } from './rpc-error';

/** Proxies drop a stream that is silent for a minute, and a person may take longer over a question. */
const HEARTBEAT_MS = 15_000;

/** Past this, joining a response's parts costs more than writing them one by one. */
const JOINED_BYTES = 32 * 1024;

/** One JSON-RPC response, printed. */
export interface Printed {
  status: number;
  parts: string[];
}

/** `fields` go ahead of the result's own, each with its comma. */
export function printResult(id: RequestId, resultJson: string, fields: string): Printed {
  const head = `{"jsonrpc":"2.0","id":${typeof id === 'number' ? id : stringifyExact(id)},"result":{${fields}`;
  return { status: 200, parts: [head, restoreIntegers(resultJson).slice(1), '}'] };
}

export function printError(id: RequestId | null, { status, code, message, data }: RpcError): Printed {
  return { status, parts: [stringifyExact({ jsonrpc: '2.0', id, error: { code, message, data } })] };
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

  /** A cancelled request gets no response, but HTTP still owes it a stream. */
  leaveUnanswered(): null {
    if (this.canStream && !this.#isStreaming && !this.response.destroyed) this.#startStream();
    return null;
  }

  /** Null stands for a message that takes no response, or a request that was cancelled. */
  finish(printed: Printed | null | (Printed | null)[]): void {
    const { response } = this;
    const all = Array.isArray(printed) ? printed.filter((one) => one !== null) : printed ? [printed] : [];
    if (this.#isStreaming) return void response.end(all.map(({ parts }) => event(parts.join(''))).join(''));
    const [first] = all;
    if (!first) return void response.writeHead(202, { 'content-length': 0 }).end();

    const isBatch = Array.isArray(printed);
    const parts = isBatch ? [`[${all.map((one) => one.parts.join('')).join()}]`] : first.parts;
    const bytes = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
    if (first.status === 401) response.setHeader('www-authenticate', 'Bearer');
    response.writeHead(isBatch ? 200 : first.status, [
      'content-type',
      'application/json',
      'content-length',
      String(bytes),
    ]);
    if (bytes <= JOINED_BYTES) return void response.end(parts.join(''));
    for (const part of parts) response.write(part);
    response.end();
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
