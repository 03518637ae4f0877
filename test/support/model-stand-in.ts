import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { anthropic } from './model-wire/anthropic';
import { google } from './model-wire/google';
import { openai } from './model-wire/openai';
import { openaiCompatible } from './model-wire/openai-compatible';
import type { Answer, Prompt, Wire } from './model-wire/types';

const WIRES = { openai, anthropic, google, openai_compatible: openaiCompatible };
type Provider = keyof typeof WIRES;
export const PROVIDERS = Object.keys(WIRES) as Provider[];

/** Goes out with reasoning wherever the provider signs or encrypts it. */
export const REASONING_SIGNATURE = 'signed-reasoning';

export interface ModelRequest extends Prompt {
  provider: Provider;
  headers: IncomingHttpHeaders;
  raw: string;
  body: any;
  /** Settles when the response has ended or the client has hung up. */
  closed: Promise<unknown>;
}

type Step = Answer | ((request: ModelRequest) => Answer | Promise<Answer>);

export interface ModelStandIn {
  /** The `baseUrl` for a model of any provider. */
  url: string;
  requests: ModelRequest[];
  /** Queues the next answers, one per request. With none queued it answers questions about orders. */
  script: (...steps: Step[]) => void;
  /** Forgets the requests and the queued answers. */
  reset: () => void;
  close: () => Promise<void>;
}

function answerAboutOrders({ turns, tools }: Prompt): Answer {
  const last = turns.at(-1);
  if (last?.role === 'result') return { text: `Here is what I found: ${last.text.split('\n')[0]}` };
  // Whatever follows a blank line was added for the model, such as a card's context.
  const question = last?.text.split('\n\n')[0] ?? '';
  const orderId = /\b[A-Z]-\d+\b/.exec(question)?.[0];
  const tool = tools.find(({ name }) => name.endsWith('get_order_status'));
  if (orderId && tool) return { calls: [{ name: tool.name, arguments: { order_id: orderId } }] };
  return { text: `You said: ${question}` };
}

async function stream(
  response: ServerResponse,
  wire: Wire,
  answer: Answer,
  requestNumber: number,
): Promise<void> {
  const send = (events: unknown[]): void => {
    for (const event of events) {
      if (typeof event === 'string') response.write(`data: ${event}\n\n`);
      else {
        const { type } = event as { type?: string };
        response.write(`${type ? `event: ${type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
      }
    }
  };
  const { reasoning, text, calls = [] } = answer;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send(wire.start());
  if (reasoning) send(wire.reasoning(reasoning, REASONING_SIGNATURE));
  if (text) {
    send(wire.textStart());
    for (const piece of typeof text === 'string' ? text.split(/(?<= )/) : text) {
      if (typeof piece === 'string') send(wire.text(piece));
      else await piece;
    }
  }
  if (!answer.endsEarly) {
    if (text) send(wire.textEnd());
    for (const [index, { name, arguments: given = {} }] of calls.entries()) {
      const json = typeof given === 'string' ? given : JSON.stringify(given);
      send(wire.call({ id: `call_${requestNumber}_${index}`, name, json }, index));
    }
    send(wire.finish(calls.length > 0));
  }
  response.end();
}

function fail(response: ServerResponse, status: number, message: string): void {
  // The one body holds the fields of every provider's error format.
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
  response.end(
    JSON.stringify({ type: 'error', error: { type: 'error', code: status, status: 'ERROR', message } }),
  );
}

/** A model on loopback that speaks the streaming formats of all four providers. */
export async function startModelStandIn(port = 0): Promise<ModelStandIn> {
  const requests: ModelRequest[] = [];
  const steps: Step[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.split('?')[0] ?? '';
    const provider = PROVIDERS.find((name) => WIRES[name].path.test(path));
    if (!provider) return fail(response, 404, `No provider has the path ${path}.`);
    const closed = once(response, 'close');
    const raw = await readText(incoming);
    const body = JSON.parse(raw);
    const request = { ...WIRES[provider].read(body), provider, headers: incoming.headers, raw, body, closed };
    const requestNumber = requests.push(request);
    const step = steps.shift() ?? answerAboutOrders;
    const answer = typeof step === 'function' ? await step(request) : step;
    if (answer.failure) return fail(response, answer.failure.status, answer.failure.message);
    await stream(response, WIRES[provider], answer, requestNumber);
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else fail(response, 400, `The stand-in failed: ${String(error)}`);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    script: (...next) => void steps.push(...next),
    reset() {
      requests.length = 0;
      steps.length = 0;
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
