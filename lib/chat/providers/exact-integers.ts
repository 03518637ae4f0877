import type { LanguageModelMiddleware } from 'ai';
import { protectIntegers } from '@/lib/platform/exact-json';
import type { Fetch } from '@/lib/platform/http/client';
import { withExactIntegers } from '@/lib/platform/http/exact-fetch';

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

/** Google sends arguments as JSON inside the event, so they are protected before its package reads them. */
export function withExactCalls(send: Fetch): Fetch {
  return withExactIntegers(send, { carriesData: (json) => json.includes('"functionCall"') });
}
