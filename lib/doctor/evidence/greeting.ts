import { SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { transportOf, type TransportKind } from '@/lib/mcp/transport-kind';
import { unlessAborted } from '@/lib/platform/abort';
import type { Fetch } from '@/lib/platform/http/client';
import { VERSION } from '@/lib/platform/package';
import type { Access, Patient } from '../patient';

export const CARD_REVISION = '2025-11-25';
export const CARD_MIME_TYPE = 'text/html;profile=mcp-app';
export const UI_EXTENSION = 'io.modelcontextprotocol/ui';

const GREETING_MS = 5000;
const GOODBYE_MS = 2000;
const answerSchema = z.object({
  result: z.object({ protocolVersion: z.string().catch(''), capabilities: z.unknown().optional() }),
});

export interface Greeting {
  /** Null unless the server answered with a result. */
  answer: z.output<typeof answerSchema>['result'] | null;
  /** Where redirects led, if anywhere. */
  movedTo: URL | null;
}

interface Variation {
  url?: URL;
  transport?: TransportKind;
  revision?: string;
}

/** One bare `initialize`. A session hides the answer, and cannot ask for another revision or transport. */
export async function greet(patient: Patient, access: Access, variation: Variation = {}): Promise<Greeting> {
  const { url = patient.url, transport: kind = transportOf(url), revision = CARD_REVISION } = variation;
  const greeting: Greeting = { answer: null, movedTo: null };
  const send: Fetch = async (to, init) => {
    const response = await patient.http.fetch(to, init);
    if (to instanceof URL && to.href === url.href && response.url && response.url !== url.href)
      greeting.movedTo = new URL(response.url);
    return response;
  };
  const headers = new Headers(access.headers);
  if (access.bearer) headers.set('authorization', `Bearer ${access.bearer.lastToken}`);
  const options = { requestInit: { headers }, redirectPolicy: 'follow', fetch: send } as const;
  const transport =
    kind === 'sse' ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options);
  const params = {
    protocolVersion: revision,
    capabilities: { extensions: { [UI_EXTENSION]: { mimeTypes: [CARD_MIME_TYPE] } } },
    clientInfo: { name: 'patchbay', version: VERSION },
  };

  const reply = new Promise<unknown>((resolve, reject) => {
    transport.onmessage = (message) => 'method' in message || resolve(message);
    transport
      .start()
      .then(() => transport.send({ jsonrpc: '2.0', id: 1, method: 'initialize', params }))
      .catch(reject);
  });
  const patience = AbortSignal.timeout(Math.min(GREETING_MS, patient.timeoutMs));
  greeting.answer =
    answerSchema.safeParse(await unlessAborted(reply, patience).catch(() => null)).data?.result ?? null;

  if (transport instanceof StreamableHTTPClientTransport)
    await unlessAborted(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
  await transport.close();
  return greeting;
}
