import type { ModelTest } from '@/lib/features/models/schemas';
import type { ModelAccess } from '@/lib/features/models/store';
import type { Runtime } from '@/lib/features/runtime';
import { messageOf } from '@/lib/platform/errors';
import { runStep } from './step';

const TIME_LIMIT_MS = 60_000;
const MAX_ANSWER_LENGTH = 500;

/** Asks for one word, the same way that a reply would. */
export async function testModel(runtime: Runtime, access: ModelAccess): Promise<ModelTest> {
  const startedAt = performance.now();
  const outcome = await runStep(runtime, access, {
    messages: [{ role: 'user', content: 'Reply with the single word: ready' }],
    tools: [],
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
    maxRetries: 0,
  }).then(
    ({ text }) => ({ ok: true, text: text.trim().slice(0, MAX_ANSWER_LENGTH) }),
    (error: unknown) => ({ ok: false, text: messageOf(error) }),
  );
  return { ...outcome, durationMs: Math.round(performance.now() - startedAt) };
}
