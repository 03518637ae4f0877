interface ScriptedCall {
  name: string;
  /** A string goes out as it is, for long integers and for broken JSON. */
  arguments?: Record<string, unknown> | string;
}

export interface Answer {
  reasoning?: string;
  /** A string streams word by word. A promise in a list holds the stream until it settles. */
  text?: string | (string | Promise<unknown>)[];
  calls?: ScriptedCall[];
  /** Answers with this HTTP status and message instead. */
  failure?: { status: number; message: string };
  /** Ends the response after the text, without the provider's closing events. */
  endsEarly?: boolean;
}

/** One entry of the conversation that the model was sent, whatever the provider. */
export interface Turn {
  role: 'user' | 'assistant' | 'result';
  text: string;
}

export interface Prompt {
  system: string;
  turns: Turn[];
  tools: { name: string; description: string; parameters: any }[];
  /** The base64 of every picture that arrived as a picture. */
  images: string[];
}

interface WireCall {
  id: string;
  name: string;
  json: string;
}

/** Each method answers the events to send: objects, or JSON text. */
export interface Wire {
  path: RegExp;
  read: (body: any) => Prompt;
  start: () => unknown[];
  reasoning: (text: string, signature: string) => unknown[];
  textStart: () => unknown[];
  text: (delta: string) => unknown[];
  textEnd: () => unknown[];
  call: (call: WireCall, index: number) => unknown[];
  finish: (hasCalls: boolean) => unknown[];
}

export function halves(text: string): string[] {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}

export function blocksOf(content: any): any[] {
  return typeof content === 'string' ? [{ text: content }] : (content ?? []);
}

export function textOf(content: any): string {
  return blocksOf(content)
    .map((block) => block.text ?? '')
    .join('');
}

export const base64Of = (dataUrl: string): string => dataUrl.slice(dataUrl.indexOf(',') + 1);
