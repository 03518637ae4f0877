import type { AnsweredCall, AskingCall, CallOutcome, CallRequest } from '@/lib/calls/types';
import { takesConnecting } from '@/lib/chat/tools/stand-in';
import { Stop, type StopSignal } from '@/lib/platform/abort';
import { isObject } from '@/lib/platform/is-object';
import { withPublicUris } from './card-uris';
import { connect, howToConnect } from './connect';
import { askerOf, type Exchange } from './exchange';
import type { InFlight } from './in-flight';
import type { Params, RpcRequest } from './messages';
import { converse, printQuestions, resumptionIn } from './questions';
import { checkParamHeaders } from './revisions';
import { Routes } from './routes';
import { CODES, RpcError } from './rpc-error';

const printText = (text: string, isError: boolean): string =>
  JSON.stringify({ content: [{ type: 'text', text }], isError });

function reporter({ responder }: Exchange, { _meta }: Params): CallRequest['onProgress'] {
  const progressToken = isObject(_meta) ? _meta['progressToken'] : undefined;
  if (typeof progressToken !== 'string' && typeof progressToken !== 'number') return undefined;
  return (progress) =>
    responder.send(
      { method: 'notifications/progress', params: { progressToken, ...progress } },
      { mayDrop: true },
    );
}

function printAnswer({ isModern }: Exchange, toolId: string, { result, resultJson }: AnsweredCall): string {
  const { structuredContent } = result;
  // Before revision 2026-07-28 it has to be an object.
  const needsWrapping = !isModern && structuredContent !== undefined && !isObject(structuredContent);
  const json = needsWrapping
    ? JSON.stringify({ ...result, structuredContent: { result: structuredContent } })
    : resultJson;
  return withPublicUris(toolId, json);
}

/** `tools/call`, through the same pipeline as every other call. */
export class ToolCalls {
  readonly #routes = new Routes();

  constructor(private readonly inFlight: InFlight) {}

  /** Answers the printed result, or null when the client has cancelled. */
  async call(exchange: Exchange, { id, params }: RpcRequest): Promise<string | null> {
    const { session, isModern, responder } = exchange;
    const stop = new Stop();
    // From revision 2026-07-28 on, hanging up is how a client cancels. Before, it means nothing.
    if (isModern) responder.response.once('close', () => responder.response.writableEnded || stop.abort());
    const forget = session && this.inFlight.track(session, id, stop);
    try {
      const printed = await this.#call(exchange, params, stop);
      return stop.aborted ? null : printed;
    } finally {
      forget?.();
    }
  }

  async #call(exchange: Exchange, params: Params, signal: StopSignal): Promise<string> {
    const { runtime, key } = exchange;
    const { name } = params;
    const args = params['arguments'] ?? {};
    if (typeof name !== 'string') throw new RpcError(CODES.invalidParams, 'name must be a string.');
    if (!isObject(args)) throw new RpcError(CODES.invalidParams, 'arguments must be an object.');
    const route = this.#routes.known(exchange, name) ?? (await this.#routes.find(exchange, name));
    const target = await runtime.targets.get(key.organizationId, route.toolId);
    if (!target) throw new RpcError(CODES.invalidParams, `Unknown tool: ${name}`);
    if (exchange.isModern) checkParamHeaders(route.inputSchema, args, exchange.headers);
    if (route.isStandIn) {
      const { text, isError } = await connect(exchange, target, args['code']);
      return printText(text, isError);
    }

    const { selection, audience } = route;
    const request: CallRequest = {
      target,
      caller: Object.assign(askerOf(exchange), {
        actorId: key.id,
        source: 'gateway' as const,
        selection,
        audience,
      }),
      name: route.serverToolName,
      arguments: args,
      signal,
      onProgress: reporter(exchange, params),
    };
    const step = await this.#send(exchange, request, params);
    if (step.status === 'input_required') return printQuestions(exchange, request, step);
    if (!('error' in step)) return printAnswer(exchange, target.id, step);
    const help =
      exchange.contact && takesConnecting(target, step.error)
        ? ` ${await howToConnect(exchange, target)}`
        : '';
    return printText(step.error.message + help, true);
  }

  #send(exchange: Exchange, request: CallRequest, params: Params): Promise<CallOutcome | AskingCall> {
    const { runtime, session, modes, responder } = exchange;
    const resume = exchange.isModern ? resumptionIn(exchange, request, params) : undefined;
    if (modes.length === 0 && !resume) return runtime.calls.call(request);
    const ask = session && this.inFlight.ask.bind(this.inFlight, session, responder);
    return converse(exchange, { ...request, resume }, ask);
  }
}
