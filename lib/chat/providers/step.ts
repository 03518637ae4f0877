import type { AssistantContent, ContentPart, JSONSchema7, ModelMessage, ToolSet } from 'ai';
import type { ModelAccess } from '@/lib/features/models/store';
import type { Runtime } from '@/lib/features/runtime';
import { isObject } from '@/lib/platform/is-object';
import { isTooDeep } from '@/lib/platform/limits';
import { observeStep, type Usage } from '../observe';
import type { JsonObject, SchemaNode } from '../schema/node';
import { modelFailure } from './failure';
import { languageModel } from './language-model';

export interface ModelTool {
  name: string;
  description: string;
  schema: SchemaNode;
}

export interface StepRequest {
  system?: string;
  messages: ModelMessage[];
  tools: readonly ModelTool[];
  signal: AbortSignal;
  maxRetries?: number;
  onText?: (delta: string) => void;
}

export interface ModelCall {
  id: string;
  name: string;
  /** Null when the model did not write a JSON object. */
  input: JsonObject | null;
}

export type StepContent = Exclude<AssistantContent, string>;

export interface StepResult {
  text: string;
  calls: ModelCall[];
  /** The step as its provider wants it back: with reasoning, signatures and item ids. */
  content: StepContent;
  /** Why the model broke off, when it did. */
  cutShort: string | null;
  usage: Usage;
}

const SILENCE_MS = 5 * 60_000;
const CUT_SHORT: Record<string, string> = {
  length: 'The model reached its output limit before it had finished.',
  'content-filter': "The provider's content filter stopped the answer.",
};

function inputOf(input: unknown): JsonObject | null {
  return isObject(input) && !isTooDeep(input) ? input : null;
}

/** A provider would refuse its own model's made-up name in every later request. */
function legalName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
}

function replayable(part: ContentPart<ToolSet>): StepContent {
  if (part.type === 'tool-call') {
    const { type, toolCallId, providerMetadata: metadata } = part;
    // Gemini's signatures also arrive through compatible servers, whose package sends back only `google`'s.
    const providerOptions = metadata?.compatible ? { ...metadata, google: metadata.compatible } : metadata;
    return [
      {
        type,
        toolCallId,
        toolName: legalName(part.toolName),
        input: inputOf(part.input) ?? {},
        providerOptions,
      },
    ];
  }
  const isKept = part.type === 'reasoning' || (part.type === 'text' && part.text.trim() !== '');
  return isKept ? [{ type: part.type, text: part.text, providerOptions: part.providerMetadata }] : [];
}

async function streamStep(runtime: Runtime, access: ModelAccess, request: StepRequest): Promise<StepResult> {
  const { jsonSchema, streamText } = await import('ai');
  // Without `execute` the SDK only reports a call. Strict mode would make every optional argument required.
  const strict = access.provider === 'openai' ? false : undefined;
  const tools: ToolSet = Object.fromEntries(
    request.tools.map(({ name, description, schema }) => [
      name,
      { description, inputSchema: jsonSchema(schema as JSONSchema7), strict },
    ]),
  );
  const finished = new AbortController();
  const result = streamText({
    model: await languageModel(access, runtime.http.fetchStream),
    system: request.system,
    messages: request.messages,
    tools,
    abortSignal: AbortSignal.any([request.signal, finished.signal]),
    maxRetries: request.maxRetries,
    timeout: { chunkMs: SILENCE_MS },
    providerOptions: { openai: { store: false } },
    experimental_download: (wanted) => Promise.resolve(wanted.map(() => null)),
    experimental_include: { requestBody: false },
    // Errors are taken from the stream. The default would also print them, request and all.
    onError: () => {},
  });

  try {
    for await (const part of result.fullStream) {
      if (part.type === 'text-delta' && part.text) request.onText?.(part.text);
      if (part.type === 'error') throw part.error;
      if (part.type === 'abort') throw new Error('The model went silent, and the request timed out.');
    }
  } catch (error) {
    finished.abort();
    throw error;
  }

  const [step] = await result.steps;
  if (!step || (step.finishReason === 'other' && !step.rawFinishReason)) {
    throw new Error(
      "The provider's answer ended early or was no model stream. Check the base URL, or try again.",
    );
  }
  if (step.finishReason === 'error')
    throw new Error(`The model broke off (${step.rawFinishReason ?? 'error'}).`);
  if (step.warnings?.length)
    runtime.log.debug({ modelId: access.id, warnings: step.warnings }, 'model warnings');
  return {
    text: step.text,
    calls: step.toolCalls.map((call) => ({
      id: call.toolCallId,
      name: legalName(call.toolName),
      input: inputOf(call.input),
    })),
    content: step.content.flatMap(replayable),
    cutShort: CUT_SHORT[step.finishReason] ?? null,
    usage: {
      finishReason: step.finishReason,
      inputTokens: step.usage.inputTokens,
      outputTokens: step.usage.outputTokens,
    },
  };
}

/** One request to the model. Throws `MODEL_FAILED`. */
export function runStep(runtime: Runtime, access: ModelAccess, request: StepRequest): Promise<StepResult> {
  return observeStep(runtime, { access, signal: request.signal }, () =>
    streamStep(runtime, access, request).catch((error: unknown) => {
      throw modelFailure(error, access);
    }),
  );
}
