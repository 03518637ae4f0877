import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Runtime } from '@/lib/features/runtime';
import { isPatchbayError } from '@/lib/platform/errors';
import { explainOutage } from '@/lib/platform/outage';
import { Admission, type Admitted } from './admission';
import { ClientSessions, type ClientSession } from './client-sessions';
import type { Exchange } from './exchange';
import { InFlight } from './in-flight';
import { parseBody, readBody, type Inbound } from './messages';
import { answer } from './methods';
import { inRequestSpan } from './request-span';
import { printError, Responder, type Printed } from './responder';
import { modernCapabilities, questionModes } from './revisions';
import { CODES, refusal, RpcError } from './rpc-error';
import { ToolCalls } from './tool-calls';

export const GATEWAY_PREFIX = '/mcp/';

const SLUG = /^\/mcp\/([^/?]+)\/?(?:\?|$)/;

/** A request's answer says whether its call ran, so no failure of a notification beside it may take its place. */
function receiveBatch(
  batch: Inbound[],
  receive: (message: Inbound) => Promise<Printed | null>,
): Promise<(Printed | null)[]> {
  const received = batch.map(receive);
  const hasRequest = batch.some(({ kind }) => kind === 'request');
  return Promise.all(hasRequest ? received.map((one) => one.catch(() => null)) : received);
}

/** Every agent as an MCP server. The SDK's server side would cost more than all the rest of a call. */
export class Gateway {
  readonly #runtime: Runtime;
  readonly #admission: Admission;
  readonly #inFlight: InFlight;
  readonly #services: { sessions: ClientSessions; toolCalls: ToolCalls };

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#admission = new Admission(runtime);
    this.#inFlight = new InFlight(runtime.bus);
    this.#services = {
      sessions: new ClientSessions(runtime),
      toolCalls: new ToolCalls(this.#inFlight),
    };
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = '', method, headers } = request;
    const responder = new Responder(response, /text\/event-stream|\*\/\*/.test(headers.accept ?? ''));
    try {
      const admitted = await this.#admission.admit(SLUG.exec(url)?.[1]?.toLowerCase() ?? '', headers);
      if (method !== 'POST') return await this.#endSession(admitted, request, response);
      const body = parseBody(await readBody(request));
      const receive = (message: Inbound): Promise<Printed | null> =>
        this.#receive(message, admitted, request, responder);
      responder.finish(await (Array.isArray(body) ? receiveBatch(body, receive) : receive(body)));
    } catch (error) {
      request.resume();
      responder.finish(printError(null, this.#fitToShow(error)));
    }
  }

  stopAsking(): void {
    this.#inFlight.stopAsking();
  }

  async #receive(
    message: Inbound,
    admitted: Admitted,
    request: IncomingMessage,
    responder: Responder,
  ): Promise<Printed | null> {
    if (message.kind !== 'request') {
      const session = this.#sessionOf(admitted, request);
      if (session && message.kind === 'response')
        await this.#inFlight.answer(session, message.id, message.result);
      else if (session && message.kind === 'notification' && message.method === 'notifications/cancelled') {
        await this.#inFlight.cancel(session, message.params['requestId']);
      }
      return null;
    }

    try {
      const { headers } = request;
      const capabilities = modernCapabilities(message, headers);
      const session =
        capabilities || message.method === 'initialize' ? undefined : this.#sessionOf(admitted, request);
      const modes = capabilities
        ? questionModes(capabilities)
        : ((responder.canStream ? session?.modes : undefined) ?? []);
      const { key, agent, contact, conversationId } = admitted;
      const isModern = capabilities !== null;
      const exchange: Exchange = {
        runtime: this.#runtime,
        key,
        agent,
        contact,
        conversationId,
        headers,
        responder,
        session,
        isModern,
        modes,
      };
      const { tracer } = this.#runtime;
      if (!tracer) return await answer(exchange, message, this.#services);
      return await inRequestSpan(tracer, exchange, message, () => answer(exchange, message, this.#services));
    } catch (error) {
      return printError(message.id, this.#fitToShow(error));
    }
  }

  /** A client may do without a session. It then cannot cancel, or be asked anything. */
  #sessionOf(admitted: Admitted, { headers }: IncomingMessage): ClientSession | undefined {
    const header = headers['mcp-session-id']?.toString();
    return header ? this.#services.sessions.find(admitted, header) : undefined;
  }

  async #endSession(admitted: Admitted, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const session = request.method === 'DELETE' ? this.#sessionOf(admitted, request) : undefined;
    if (!session) {
      response.setHeader('allow', 'POST, DELETE');
      throw refusal(405, 'The gateway takes POST, and DELETE to end a session. It has no standing stream.');
    }
    await this.#services.sessions.end(String(request.headers['mcp-session-id']));
    response.writeHead(200, { 'content-length': 0 }).end();
  }

  #fitToShow(error: unknown): RpcError {
    if (error instanceof RpcError) return error;
    // The pipeline explains the outages that it meets. Any other came before it.
    const outage = explainOutage(error, 'not_sent');
    if (isPatchbayError(outage) && outage.code === 'STORAGE_UNAVAILABLE') {
      // A 503 invites the client to send it again.
      return refusal(outage.data?.['outcome'] === 'not_sent' ? 503 : 200, outage.message, outage.data);
    }
    this.#runtime.log.error({ err: error }, 'A gateway request failed');
    return new RpcError(
      CODES.internal,
      'Patchbay failed, and its log has the cause. If this was a call, it may have run.',
      500,
    );
  }
}
