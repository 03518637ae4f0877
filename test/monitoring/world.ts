import type { IncomingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Instance } from '../support/instance';
import { listenOnLoopback } from '../support/loopback';
import { startModelStandIn } from '../support/model-stand-in';
import { ADMIN } from '../support/rest-client';
import { closedAfterTest } from '../support/suite';

export const MODEL_KEY = 'sk-model-key-0123456789';

/** Each sample by its name and labels, as they are printed. */
export async function scrape({ url }: Pick<Instance, 'url'>, key = ADMIN.apiKey) {
  const text = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${key}` } })).text();
  const lines = [...text.matchAll(/^([a-z].*) (\S+)$/gm)];
  return Object.fromEntries(lines.map(([, series, value]) => [series!, Number(value)]));
}

/** An agent with one tool, on a model of its own. */
export async function addAgent({ api }: Instance, toolId: string, provider = 'openai') {
  const model = closedAfterTest(await startModelStandIn());
  const fields = { name: 'Stand-in', provider, model: 'stand-in', contextWindow: 100_000 };
  const { id: modelId } = await api.create('/models', { ...fields, baseUrl: model.url, apiKey: MODEL_KEY });
  const agent = await api.create('/agents', { name: 'Helper', slug: 'helper', modelId, tools: [{ toolId }] });
  const ask = (content: string) => api.post(`/agents/${agent.id}/completions`, { message: { content } });
  return { model, agent, ask };
}

export interface Span {
  name: string;
  kind: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  links: { spanId: string }[];
  hasFailed: boolean;
  attributes: Record<string, unknown>;
  resource: Record<string, unknown>;
}

const KINDS = ['unspecified', 'internal', 'server', 'client'];
const valueOf = (value: any): unknown => value.arrayValue?.values.map(valueOf) ?? Object.values(value)[0];
const byKey = (pairs: any[]) => Object.fromEntries(pairs.map(({ key, value }) => [key, valueOf(value)]));

/** Receives OTLP over HTTP. `spans` reads its JSON encoding. */
export async function startCollector() {
  const requests: { path: string; headers: IncomingHttpHeaders; body: Buffer }[] = [];
  const answer = { status: 200 };
  const { origin, close } = await listenOnLoopback(async (request, response) => {
    requests.push({ path: request.url!, headers: request.headers, body: await buffer(request) });
    response.writeHead(answer.status).end();
  });
  const spans = (): Span[] =>
    requests
      .flatMap(({ body }) => JSON.parse(body.toString()).resourceSpans)
      .flatMap(({ resource, scopeSpans }) =>
        scopeSpans
          .flatMap((scope: any) => scope.spans)
          .map((span: any) => ({
            ...span,
            kind: KINDS[span.kind],
            hasFailed: span.status.code === 2,
            attributes: byKey(span.attributes),
            resource: byKey(resource.attributes),
          })),
      );
  return { origin, requests, answer, spans, close };
}
