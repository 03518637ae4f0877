import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { stringifyExact } from '@/lib/platform/exact-json';
import { findNetworkError } from '@/lib/platform/http/network-error';
import { closedEarly, httpFailure, McpFailure, notMcp } from './failure';
import { Errand } from './line';
import { ServerTransport } from './transport';
import { isEventStream, parseMessages, readEvents } from './wire';

/** The older transport: one stream carries every reply, and names the address for messages. It is the session too. */
export class SseTransport extends ServerTransport {
  readonly hasSession = true;
  #endpoint: URL | undefined;

  start(): Promise<void> {
    const errand = new Errand();
    return new Promise((resolve, reject) => {
      void this.run(errand, this.#listen(errand, resolve))
        .catch((error: unknown) => error)
        .then((error) => {
          reject(error ?? closedEarly(this.line.origin));
          const cause = findNetworkError(error);
          if (cause?.fault === 'too_large')
            this.failAll(new McpFailure(cause.fault, cause.message, { mayHaveRun: true }));
          return this.close();
        });
    });
  }

  async endSession(): Promise<void> {}

  protected async post(message: JSONRPCMessage, errand: Errand): Promise<void> {
    const { line, protocolVersion } = this;
    if (!this.#endpoint) throw closedEarly(line.origin).beforeSending();
    const headers = {
      ...line.headers,
      ...(protocolVersion && { 'mcp-protocol-version': protocolVersion }),
      'content-type': 'application/json',
    };
    const body = stringifyExact(message);
    const reply = await line.send(
      { url: this.#endpoint, method: 'POST', headers, body, limit: 'whole' },
      errand,
    );
    const text = await reply.text();
    if (reply.status >= 300) throw httpFailure(line.origin, reply.status, text, true);
  }

  async #listen(errand: Errand, onReady: () => void): Promise<void> {
    const { url, origin } = this.line;
    const headers = { ...this.line.headers, accept: 'text/event-stream' };
    const reply = await this.line.send({ url, method: 'GET', headers, limit: 'event' }, errand);
    if (reply.status >= 300) throw httpFailure(origin, reply.status, await reply.text(), false);
    if (!isEventStream(reply)) throw notMcp(origin, reply.header('content-type'));

    let refusal: McpFailure | undefined;
    const reading = readEvents(reply, {
      onEvent: ({ event = 'message', data }) => {
        if (event === 'message') for (const message of parseMessages(data)) this.deliver(message);
        if (event !== 'endpoint' || refusal) return;
        const endpoint = URL.parse(data, url.href);
        if (endpoint?.origin === origin) {
          this.#endpoint = endpoint;
          return onReady();
        }
        const message = `${origin} asks for its messages to be sent to another origin, ${endpoint?.origin}. Nothing was sent there.`;
        reply.abort((refusal = new McpFailure('redirect', message, { mayHaveRun: false })));
      },
    });
    await reading;
    if (refusal) throw refusal;
  }
}
