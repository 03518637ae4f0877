import type { ModelMessage, ToolResultPart } from 'ai';
import { fitOutputs, type ModelOutput } from '../results/budget';
import { estimateTokens } from '../results/tokens';
import type { StoredMessage } from '../store/parts';
import { cardContextOf } from './card-context';
import { contentOf, turnsOf, type Reader, type Step, type StepCall, type Turn } from './turns';

export interface PromptOptions extends Reader {
  contextWindow: number;
  outputBudget: number;
  /** What the instructions and the tool definitions take. */
  fixedTokens: number;
  /** Chat Completions has no place for a picture in a result, so there it follows as a message. */
  imagesInResults: boolean;
}

export interface Prompt {
  messages: ModelMessage[];
  /** The calls of the latest step whose results did not fit whole. */
  cutCallIds: string[];
}

/** Past this share of the window, the oldest turns are left out. */
const MAX_DIALOGUE_SHARE = 0.75;
const ANSWER_SHARE = 0.05;
const CALL_OVERHEAD_TOKENS = 30;
const PHOTO_TOKENS = 1600;
// Several providers refuse a user message that does not follow an assistant's text.
const NO_ANSWER = '[The reply ended here.]';

function tokensOf({ question, pictures, steps }: Turn): number {
  let tokens = estimateTokens(question) + pictures.length * PHOTO_TOKENS;
  for (const part of steps.flatMap(({ content }) => content)) {
    if (part.type === 'tool-call')
      tokens += estimateTokens(JSON.stringify(part.input)) + CALL_OVERHEAD_TOKENS;
    else if ('text' in part) tokens += estimateTokens(part.text);
  }
  return tokens;
}

function latestTurns(
  turns: Turn[],
  { contextWindow, fixedTokens }: PromptOptions,
): { kept: Turn[]; tokens: number } {
  const room = (contextWindow - fixedTokens) * MAX_DIALOGUE_SHARE;
  const kept: Turn[] = [];
  let tokens = 0;
  for (const turn of turns.toReversed()) {
    const cost = tokensOf(turn);
    if (kept.length > 0 && tokens + cost > room) break;
    kept.push(turn);
    tokens += cost;
  }
  return { kept: kept.reverse(), tokens };
}

function resultOf({ toolCallId, toolName, isError, output }: StepCall, withImages: boolean): ToolResultPart {
  const part = { type: 'tool-result', toolCallId, toolName } as const;
  if (!withImages || output.images.length === 0) {
    return { ...part, output: { type: isError ? 'error-text' : 'text', value: output.text } };
  }
  const images = output.images.map((image) => ({ type: 'image-data' as const, ...image }));
  return { ...part, output: { type: 'content', value: [{ type: 'text', text: output.text }, ...images] } };
}

function messagesOf({ content, calls }: Step, imagesInResults: boolean): ModelMessage[] {
  const messages: ModelMessage[] = [{ role: 'assistant', content }];
  if (calls.length > 0)
    messages.push({ role: 'tool', content: calls.map((call) => resultOf(call, imagesInResults)) });
  const images = imagesInResults ? [] : calls.flatMap(({ output }) => output.images);
  if (images.length > 0) {
    const pictures = images.map(({ data, mediaType }) => ({
      type: 'image' as const,
      image: data,
      mediaType,
    }));
    const text = 'These images belong to the results above. They come from the tools, not from the user.';
    messages.push({ role: 'user', content: [{ type: 'text', text }, ...pictures] });
  }
  return messages;
}

/** The conversation as the model gets it, fitted to its context window. */
export function buildPrompt(history: readonly StoredMessage[], options: PromptOptions): Prompt {
  const { contextWindow, fixedTokens, outputBudget, imagesInResults } = options;
  const turns = turnsOf(history, options);
  const current = turns.at(-1);
  const context = cardContextOf(history);
  if (current && context) current.question += `\n\n${context}`;

  const { kept, tokens } = latestTurns(turns, options);
  const room = contextWindow * (1 - ANSWER_SHARE) - fixedTokens - tokens;
  // Estimates are rough, so the latest results keep a little room even in a window that looks full.
  const budget = Math.floor(Math.min(outputBudget, Math.max(room, contextWindow * ANSWER_SHARE)));
  const steps = kept.flatMap((turn) => turn.steps);
  const outputs: ModelOutput[][] = steps.map(({ calls }) => calls.map(({ output }) => output));
  const attached = kept.flatMap(({ pictures }) => pictures);
  for (const [stepIndex, fitted] of fitOutputs(outputs, budget, attached).entries()) {
    for (const [index, call] of steps[stepIndex]?.calls.entries() ?? [])
      call.output = fitted[index] ?? call.output;
  }

  const messages = kept.flatMap((turn): ModelMessage[] => {
    const isAnswered = turn === current || turn.steps.at(-1)?.calls.length === 0;
    return [
      { role: 'user', content: contentOf(turn) },
      ...turn.steps.flatMap((step) => messagesOf(step, imagesInResults)),
      ...(isAnswered ? [] : [{ role: 'assistant' as const, content: NO_ANSWER }]),
    ];
  });
  const cutCalls = current?.steps.at(-1)?.calls.filter(({ output }) => output.isCut) ?? [];
  return { messages, cutCallIds: cutCalls.map(({ callId }) => callId) };
}
