import { allowInsecureRequests, customFetch, type HttpRequestOptions } from 'oauth4webapi';
import { z } from 'zod';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { checkUrl } from '@/lib/platform/http/guard';
import { networkFailure, type ServerError } from './failure';

/** The way out for one piece of work, and the deadline that all of its requests share. */
export interface Wire {
  http: Pick<GuardedHttp, 'fetch' | 'resolve'>;
  signal: AbortSignal;
}

export function wireOf(http: Wire['http'], timeoutMs: number): Wire {
  return { http, signal: AbortSignal.timeout(timeoutMs) };
}

/** A field that servers also send as null, as empty or in a shape of their own, all of which count as absent. */
export const lenient = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> =>
  schema.optional().catch(undefined);
export const optionalText = lenient(z.string().min(1));
export const optionalList = lenient(z.array(z.string()));

export interface Answer {
  status: number;
  /** Null when the body is not an object. */
  body: Record<string, unknown> | null;
}

function objectIn(text: string, contentType: string | null): Answer['body'] {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    return contentType?.includes('x-www-form-urlencoded')
      ? Object.fromEntries(new URLSearchParams(text))
      : null;
  }
}

/** An SSE server may open a stream for any path, and that would never end. */
export async function textOf(response: Response): Promise<string> {
  if (!response.headers.get('content-type')?.startsWith('text/event-stream')) return response.text();
  await response.body?.cancel();
  return '';
}

/** Reads a reply to its end. The library's own readers refuse too much of what real providers send. */
export async function answerTo(endpoint: string | URL, request: Promise<Response>): Promise<Answer> {
  try {
    const response = await request;
    return {
      status: response.status,
      body: objectIn(await textOf(response), response.headers.get('content-type')),
    };
  } catch (error) {
    throw networkFailure(error, new URL(endpoint).origin);
  }
}

const errorSchema = z.object({ error: z.string().min(1), error_description: optionalText });

export function errorIn({ body }: Answer, redact = (text: string): string => text): ServerError | undefined {
  const { data } = errorSchema.safeParse(body);
  return (
    data && {
      code: redact(data.error),
      description: data.error_description && redact(data.error_description),
    }
  );
}

export function requestOptions({ http, signal }: Wire): HttpRequestOptions<'POST', URLSearchParams | string> {
  return {
    // The guard decides where plain HTTP is acceptable.
    [allowInsecureRequests]: true,
    [customFetch]: (url, { method, headers, body }) =>
      http.fetch(url, { method, headers, body: String(body), signal }),
  };
}

/** Refuses an endpoint that the guard would, before anyone signs in for nothing. */
export async function checkEndpoint(
  { http }: Wire,
  url: URL,
  openedBy: 'patchbay' | 'browser',
): Promise<void> {
  try {
    checkUrl(url);
    // A browser may reach hosts that Patchbay cannot, so only the scheme rule binds it.
    if (openedBy === 'patchbay' || url.protocol === 'http:') await http.resolve(url);
  } catch (error) {
    throw networkFailure(error, url.origin);
  }
}
