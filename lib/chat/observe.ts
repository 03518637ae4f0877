import type { Span } from '@opentelemetry/api';
import { serverAttributes } from '@/lib/calls/call-span';
import type { Agent } from '@/lib/features/agents/schemas';
import type { Provider } from '@/lib/features/models/schemas';
import type { ModelAccess } from '@/lib/features/models/store';
import type { Runtime } from '@/lib/features/runtime';
import type { Chat } from './chat';
import type { Message } from './schemas';

// Spans follow https://opentelemetry.io/docs/specs/semconv/gen-ai/

export interface Usage {
  finishReason: string;
  /** Unset where the provider reports none. */
  inputTokens: number | undefined;
  outputTokens: number | undefined;
}

const PROVIDER_NAMES: Record<Provider, string> = {
  openai: 'openai',
  anthropic: 'anthropic',
  google: 'gcp.gemini',
  openai_compatible: 'openai_compatible',
};

const modelAttributes = ({ provider, model }: ModelAccess): Record<string, string> => ({
  'gen_ai.provider.name': PROVIDER_NAMES[provider],
  'gen_ai.request.model': model,
});

/** Counts and traces one run of the agent's loop. */
export function observeReply(
  { runtime: { metrics, tracer }, organizationId, conversationId }: Chat,
  { agent, access }: { agent: Agent; access: ModelAccess },
  loop: () => Promise<Message['status']>,
): Promise<Message['status']> {
  async function counted(span?: Span): Promise<Message['status']> {
    let status: Message['status'] = 'failed';
    metrics.runningReplies.inc();
    try {
      status = await loop();
      if (span && status === 'failed') tracer?.fail(span, 'MODEL_FAILED');
      return status;
    } finally {
      metrics.runningReplies.dec();
      metrics.replies.inc({ status });
      span?.setAttribute('patchbay.reply.status', status);
    }
  }
  if (!tracer) return counted();
  const attributes = {
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.agent.id': agent.id,
    'gen_ai.agent.name': agent.slug,
    'gen_ai.conversation.id': conversationId,
    ...modelAttributes(access),
    'patchbay.organization.id': organizationId,
  };
  return tracer.inSpan({ name: `invoke_agent ${agent.slug}`, kind: 'INTERNAL', attributes }, counted);
}

/** Counts and traces one request to a model, with the SDK's retries. */
export function observeStep<Step extends { usage: Usage }>(
  { metrics, tracer }: Runtime,
  { access, signal }: { access: ModelAccess; signal: AbortSignal },
  ask: () => Promise<Step>,
): Promise<Step> {
  const { provider, model, baseUrl } = access;
  async function counted(span?: Span): Promise<Step> {
    const stopClock = metrics.modelSeconds.startTimer({ provider });
    const step = await ask()
      .catch((error: unknown) => {
        metrics.modelRequests.inc({ provider, outcome: signal.aborted ? 'stopped' : 'failed' });
        throw error;
      })
      .finally(() => stopClock());
    metrics.modelRequests.inc({ provider, outcome: 'ok' });
    span?.setAttribute('gen_ai.response.finish_reasons', [step.usage.finishReason]);
    for (const type of ['input', 'output'] as const) {
      const count = step.usage[`${type}Tokens`] ?? -1;
      // A counter throws at what is no count, and a provider may send anything.
      if (!Number.isSafeInteger(count) || count < 0) continue;
      metrics.tokens.inc({ provider, type }, count);
      span?.setAttribute(`gen_ai.usage.${type}_tokens`, count);
    }
    return step;
  }
  if (!tracer) return counted();
  const attributes = {
    'gen_ai.operation.name': 'chat',
    ...modelAttributes(access),
    ...(baseUrl && serverAttributes(new URL(baseUrl))),
  };
  return tracer.inSpan({ name: `chat ${model}`, kind: 'CLIENT', attributes }, counted);
}
