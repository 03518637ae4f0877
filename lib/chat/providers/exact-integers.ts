import type { LanguageModelMiddleware } from 'ai';
import { protectIntegers, restoreIntegers } from '@/lib/platform/exact-json';
import type { Fetch } from '@/lib/platform/http/client';

/** Most providers send arguments as text, which is intact until the SDK parses it. */
export const exactArguments: LanguageModelMiddleware = {
  specificationVersion: 'v3',
  async wrapStream({ doStream }) {
    const { stream, ...rest } = await doStream();
    return {
      ...rest,
      stream: stream.pipeThrough(
        new TransformStream({
          transform(part, output) {
            output.enqueue(
              part.type === 'tool-call' ? { ...part, input: protectIntegers(part.input) } : part,
            );
          },
        }),
      ),
    };
  },
};

export function withExactRequests(send: Fetch): Fetch {
  return (url, init) =>
    send(url, typeof init?.body === 'string' ? { ...init, body: restoreIntegers(init.body) } : init);
}

function protectLine(line: string): string {
  return line.startsWith('data:') ? `data:${protectIntegers(line.slice('data:'.length))}` : line;
}

function protectLines(): TransformStream<string, string> {
  let unfinished = '';
  return new TransformStream({
    transform(text, output) {
      const [first = '', ...others] = text.split('\n');
      const lines = [unfinished + first, ...others];
      unfinished = lines.pop() ?? '';
      for (const line of lines) output.enqueue(`${protectLine(line)}\n`);
    },
    flush: (output) => output.enqueue(protectLine(unfinished)),
  });
}

/** Google sends arguments as JSON inside the event, so they are protected before its package reads them. */
export function withExactEvents(send: Fetch): Fetch {
  return async (url, init) => {
    const response = await send(url, init);
    if (!response.ok || !response.body) return response;
    const events = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(protectLines())
      .pipeThrough(new TextEncoderStream());
    return new Response(events, { status: response.status, headers: response.headers });
  };
}
