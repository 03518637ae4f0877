import type { IncomingMessage } from 'node:http';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { parseExact, withIntegersAsText } from '@/lib/platform/exact-json';
import { formatBytes, isTooDeep, LIMITS } from '@/lib/platform/limits';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function bodyTooLarge(): PatchbayError {
  return new PatchbayError(
    'PAYLOAD_TOO_LARGE',
    `The request body is over the limit of ${formatBytes(LIMITS.requestBytes)}.`,
  );
}

export function isUpload({ method, url = '' }: IncomingMessage): boolean {
  return method === 'POST' && /^\/api\/v1\/attachments\/?(\?|$)/.test(url);
}

/** An operation's fields. An upload is left unread, for its operation to stream. */
export async function readBody(request: IncomingMessage): Promise<Record<string, unknown>> {
  return isUpload(request) ? { file: request } : readJsonBody(request);
}

/** Reads a JSON object whatever the `Content-Type` says, since `curl -d` labels JSON as a form. */
async function readJsonBody(request: IncomingMessage): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  // Left open on a refusal, so that the client still receives the answer.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > LIMITS.requestBytes) throw bodyTooLarge();
    chunks.push(chunk);
  }

  let body: unknown;
  try {
    body = parseExact(utf8.decode(Buffer.concat(chunks)).trim() || '{}');
  } catch (error) {
    // The parser's own message quotes the body, which may hold a secret.
    const where = /at position \d+/.exec(String(error))?.[0];
    const problem = error instanceof SyntaxError ? ['valid JSON', where].filter(Boolean).join(' ') : 'UTF-8';
    throw new PatchbayError('BAD_REQUEST', `The request body is not ${problem}.`);
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new PatchbayError('BAD_REQUEST', 'The request body must be a JSON object.');
  }
  if (isTooDeep(body)) {
    throw new PatchbayError(
      'BAD_REQUEST',
      `The request body is nested over the limit of ${LIMITS.jsonDepth} levels.`,
    );
  }
  // A long integer stays a number inside arguments and metadata. As a field of its own it is an id, and so text.
  const asField = (value: unknown): unknown =>
    typeof value === 'string' ? withIntegersAsText(value) : value;
  return Object.fromEntries(Object.entries(body).map(([name, value]) => [name, asField(value)]));
}

/** A write may give fields in its query too. Ignoring a `contactId` there would act as someone else. */
export function withQuery(body: Record<string, unknown>, query: URLSearchParams): Record<string, unknown> {
  const fields = new Map(Object.entries(body));
  for (const [name, value] of query) {
    if ((fields.get(name) ?? value) !== value)
      throw fieldError(name, `${name} is given twice, with different values. Give it once.`);
    fields.set(name, value);
  }
  return Object.fromEntries(fields);
}
