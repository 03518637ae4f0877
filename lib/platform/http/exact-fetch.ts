import { createParser } from 'eventsource-parser';
import { protectIntegers, restoreIntegers } from '../exact-json';
import type { Fetch } from './client';

export interface ExactOptions {
  /** Which JSON replies and events may carry data whose integers must stay exact. */
  carriesData: (json: string) => boolean;
}

const encoder = new TextEncoder();

/** A `fetch` through which long integers pass digit for digit, in both directions. */
export function withExactIntegers(send: Fetch, { carriesData }: ExactOptions): Fetch {
  const protect = (json: string): string => (carriesData(json) ? protectIntegers(json) : json);

  return async (url, init) => {
    const response = await send(
      url,
      typeof init?.body === 'string' ? { ...init, body: restoreIntegers(init.body) } : init,
    );
    if (
      response.ok &&
      /^text\/event-stream/i.test(response.headers.get('content-type') ?? '') &&
      response.body
    ) {
      const events = rewriteEvents(response.body, protect);
      return new Response(events, { headers: response.headers });
    }
    response.json = async () => JSON.parse(protect(await response.text())) as unknown;
    return response;
  };
}

function rewriteEvents(
  source: ReadableStream<Uint8Array>,
  rewrite: (data: string) => string,
): ReadableStream<Uint8Array> {
  const reader = source.getReader();
  const decoder = new TextDecoder();
  let ready = '';
  const parser = createParser({
    onRetry: (milliseconds) => void (ready += `retry: ${milliseconds}\n`),
    onEvent({ id, event, data }) {
      if (id !== undefined) ready += `id: ${id}\n`;
      if (event) ready += `event: ${event}\n`;
      ready += `data: ${rewrite(data).replaceAll('\n', '\ndata: ')}\n\n`;
    },
  });

  return new ReadableStream({
    async pull(controller) {
      while (!ready) {
        const next = await reader.read();
        if (next.done) return controller.close();
        parser.feed(decoder.decode(next.value, { stream: true }));
      }
      controller.enqueue(encoder.encode(ready));
      ready = '';
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
