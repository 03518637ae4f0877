import type { UserContent } from 'ai';
import { describeFiles, filesIn, type FileView } from '@/lib/features/attachments/for-model';
import type { CallResult } from '@/lib/mcp/types';
import type { StepContent } from '../providers/step';
import type { ModelOutput } from '../results/budget';
import { imagesOf, type ModelImage } from '../results/images';
import { failureText } from '../results/model-text';
import { callIdOf, type StoredMessage, type StoredPart } from '../store/parts';

export interface Reader {
  /** The provider and model. Reasoning and signatures go back only to where they came from. */
  origin: string;
  seesImages: boolean;
  files: FileView;
  nameOf: (toolId: string | null, serverToolName: string) => string | undefined;
}

export interface StepCall {
  /** The id of its part. */
  callId: string;
  toolCallId: string;
  toolName: string;
  output: ModelOutput;
  isError: boolean;
}

export interface Step {
  content: StepContent;
  calls: StepCall[];
}

/** A user's message and the reply to it. */
export interface Turn {
  question: string;
  pictures: ModelImage[];
  steps: Step[];
}

const NO_VISION = '\n[Images are shown to the user, but not to you.]';

function outputOf(part: StoredPart, seesImages: boolean): ModelOutput {
  const error = part.type === 'call' ? part.error : undefined;
  const { text, isCut } = part.hidden?.output ?? {
    text: failureText(error ?? 'The call did not run.'),
    isCut: false,
  };
  const images = part.type === 'call' && part.result ? imagesOf(part.result as CallResult) : [];
  return seesImages || images.length === 0
    ? { text, isCut, images }
    : { text: text + NO_VISION, isCut, images: [] };
}

function stepOf(message: StoredMessage, parts: [index: number, part: StoredPart][], reader: Reader): Step {
  const replay = parts[0]?.[1].hidden?.replay;
  const verbatim = replay?.origin === reader.origin ? replay.content : undefined;
  // A picture that the provider refuses would otherwise fail every later reply too.
  const seesImages = reader.seesImages && message.status !== 'failed';
  const content: StepContent = [];
  const calls: StepCall[] = [];

  for (const [index, part] of parts) {
    if (part.type === 'text') {
      content.push({ type: 'text', text: part.text.toWellFormed() });
      continue;
    }
    const { modelCall } = part.hidden ?? {};
    const isCall = part.type === 'call';
    const callId = callIdOf(message.id, index);
    const toolCallId = verbatim && modelCall ? modelCall.id : callId;
    const toolName =
      modelCall?.name ?? ((isCall && reader.nameOf(part.toolId, part.serverToolName)) || 'server_tool');
    const input = isCall ? part.arguments : { query: part.type === 'notice' ? part.subject : '' };
    const isError = isCall && (part.state !== 'answered' || part.result?.isError === true);
    content.push({ type: 'tool-call', toolCallId, toolName, input });
    calls.push({ callId, toolCallId, toolName, isError, output: outputOf(part, seesImages) });
  }
  return { content: verbatim ?? content, calls };
}

function stepsOf(message: StoredMessage, reader: Reader): Step[] {
  const byStep = new Map<number, [number, StoredPart][]>();
  for (const [index, part] of message.parts.entries()) {
    const step = part.hidden?.step;
    if (step !== undefined) byStep.set(step, [...(byStep.get(step) ?? []), [index, part]]);
  }
  return [...byStep.values()].map((parts) => stepOf(message, parts, reader));
}

function questionOf({ parts: [part] }: StoredMessage): string {
  if (part?.type === 'command') return `Call ${part.serverToolName} with the arguments from my form.`;
  return part?.type === 'text' ? part.text.toWellFormed() : '';
}

function turnOf(message: StoredMessage, view: FileView): Turn {
  const files = filesIn(message);
  return {
    question: [questionOf(message), describeFiles(files, view)].filter(Boolean).join('\n\n'),
    pictures: files.flatMap(({ id }) => view.pictures.get(id) ?? []),
    steps: [],
  };
}

/** The user's message. Plain text where that will do, since some servers take nothing else. */
export function contentOf({ question, pictures }: Turn): UserContent {
  if (pictures.length === 0) return question;
  const images = pictures.map(({ data, mediaType }) => ({ type: 'image' as const, image: data, mediaType }));
  return [{ type: 'text', text: question }, ...images];
}

export function turnsOf(messages: readonly StoredMessage[], reader: Reader): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    if (message.role === 'user') turns.push(turnOf(message, reader.files));
    else turns.at(-1)?.steps.push(...stepsOf(message, reader));
  }
  return turns;
}
