import { z } from 'zod';
import { isObject } from '@/lib/platform/is-object';
import { McpFailure } from './failure';

const questionSchema = z.union([
  z.object({ mode: z.literal('url'), message: z.string(), url: z.string() }),
  z.object({
    mode: z.literal('form').default('form'),
    message: z.string(),
    requestedSchema: z.looseObject({ properties: z.record(z.string(), z.unknown()).default({}) }),
  }),
]);
const requestsSchema = z.record(
  z.string(),
  z
    .object({ method: z.literal('elicitation/create'), params: questionSchema })
    .transform(({ params }) => params),
);
const MAX_QUESTIONS = 20;

/** What a server asks the user during a call. The protocol calls it elicitation. */
export type Question = z.output<typeof questionSchema>;

export interface Answer {
  action: 'accept' | 'decline' | 'cancel';
  content?: Record<string, string | number | boolean | string[]>;
}

/** A call has ended with questions, and is to be sent again with their answers. */
export class Questions {
  constructor(
    readonly asked: Record<string, Question>,
    readonly requestState?: string,
    /** Before revision 2026-07-28 they are links that come in an error, and take no answers. */
    readonly isError: boolean = false,
  ) {}
}

export const NO_ANSWER: Answer = { action: 'cancel' };

export function defaultsOf(question: Question): Answer['content'] {
  if (question.mode === 'url') return undefined;
  const fields = Object.entries(question.requestedSchema.properties);
  const defaults = fields.flatMap(([name, field]) =>
    isObject(field) && field['default'] != null ? [[name, field['default']]] : [],
  );
  return Object.fromEntries(defaults) as Answer['content'];
}

/** Fields that were left out take their defaults. Only an accepted form carries values. */
export function withDefaults({ action, content }: Answer, defaults: Answer['content'] | null): Answer {
  return action === 'accept' && defaults ? { action, content: { ...defaults, ...content } } : { action };
}

export function readQuestion(params: unknown): Question | undefined {
  return questionSchema.safeParse(params).data;
}

export function questionsInResult(origin: string, inputRequests: unknown, requestState: unknown): Questions {
  const asked = requestsSchema.safeParse(inputRequests ?? {}).data;
  if (asked && Object.keys(asked).length <= MAX_QUESTIONS) {
    return new Questions(asked, typeof requestState === 'string' ? requestState : undefined);
  }
  const message = `${origin} asks for input that Patchbay cannot give. It takes up to ${MAX_QUESTIONS} questions for the user, and no sampling or roots.`;
  throw new McpFailure('protocol', message, { mayHaveRun: false });
}

export function questionsInError(data: unknown): Questions | undefined {
  const links = z
    .object({ elicitations: z.array(questionSchema).min(1).max(MAX_QUESTIONS) })
    .safeParse(data).data;
  return links && new Questions(Object.fromEntries(links.elicitations.entries()), undefined, true);
}
