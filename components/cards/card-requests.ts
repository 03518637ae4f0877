import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type ReadResourceResult,
} from '@modelcontextprotocol/client';
import type { AppBridge } from '@modelcontextprotocol/ext-apps/app-bridge';
import { Mutex, Semaphore } from 'async-mutex';
import { messageOf } from '@/lib/platform/errors';
import { withIntegersAsText } from '@/lib/platform/exact-json';
import { describeDownload, download } from './downloads';
import { openLink } from './links';
import {
  USER_DENIED,
  type CallResult,
  type CardHost,
  type CardToolCall,
  type CardView,
  type Question,
} from './types';

// A browser keeps six connections to a host, and one card must not take them all.
const REQUESTS_AT_ONCE = 3;

export interface CardScope {
  callId: () => string;
  host: () => CardHost;
  view: CardView;
  userGesture: () => boolean;
}

function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : 'UPSTREAM_FAILED';
}

/** The card gets the reason and Patchbay's error code, and none of the error's other details. */
function failRequest(error: unknown): never {
  throw new ProtocolError(ProtocolErrorCode.InternalError, messageOf(error), { code: codeOf(error) });
}

/** Answers what a card may ask. The bridge answers everything else with -32601. */
export function answerRequests(bridge: AppBridge, { callId, host, view, userGesture }: CardScope): void {
  const requests = new Semaphore(REQUESTS_AT_ONCE);
  const contextWrites = new Mutex();
  // Apart, so that a question which the user ignores does not hold up one that they have caused.
  const [prompted, unprompted] = [new Mutex(), new Mutex()];
  let refusals = 0;

  /** One question at a time. After a refusal the card gets no more, until the user acts in it again. */
  function confirm(question: Question, gesture: boolean, signal: AbortSignal): Promise<boolean> {
    const refusalsBefore = gesture ? refusals : 0;
    return (gesture ? prompted : unprompted).runExclusive(async () => {
      if (signal.aborted || refusals > refusalsBefore) return false;
      const accepted = await view.ask(question, gesture, signal);
      if (!accepted) refusals++;
      return accepted;
    });
  }

  async function callTool(call: CardToolCall, signal: AbortSignal): Promise<CallResult | 'denied'> {
    try {
      return await requests.runExclusive(() => host().callTool(callId(), call, signal));
    } catch (error) {
      if (call.approved || codeOf(error) !== 'APPROVAL_REQUIRED') throw error;
      const question = { kind: 'call', name: call.name, arguments: call.arguments } as const;
      const approved = await confirm(question, call.userGesture, signal);
      return approved ? callTool({ ...call, approved }, signal) : 'denied';
    }
  }

  async function readResource(uri: string): Promise<ReadResourceResult> {
    const answer = await requests.runExclusive(() => host().readResource(callId(), uri)).catch(failRequest);
    return withIntegersAsText(answer) as ReadResourceResult;
  }

  bridge.oncalltool = async ({ name, arguments: given = {} }, { mcpReq: { signal } }) => {
    // postMessage carries more than JSON. What the user is shown has to be what is sent.
    const args = JSON.parse(JSON.stringify(given)) as Record<string, unknown>;
    const call = { name, arguments: args, userGesture: userGesture(), approved: false };
    const result = await callTool(call, signal).catch((error: unknown) => {
      if (!signal.aborted) view.showFailure({ name, reason: messageOf(error) });
      return failRequest(error);
    });
    if (result === 'denied') throw new ProtocolError(USER_DENIED, 'The user did not approve this call.');
    view.showFailure(null);
    return withIntegersAsText(result) as CallToolResult;
  };

  bridge.onmessage = async ({ content }) => {
    const texts = content.flatMap((block) => (block.type === 'text' ? [block.text] : []));
    const text = texts.join('\n').trim();
    if (!text) return { isError: true };
    view.requestMode('inline', userGesture());
    host().offerMessage(text, userGesture());
    return {};
  };

  bridge.onopenlink = async ({ url }) => (userGesture() && openLink(url) ? {} : { isError: true });

  bridge.onrequestdisplaymode = async ({ mode }) => {
    const isDeclared = bridge.getAppCapabilities()?.availableDisplayModes?.includes(mode) ?? true;
    return { mode: view.requestMode(mode === 'fullscreen' && isDeclared ? mode : 'inline', userGesture()) };
  };

  bridge.onupdatemodelcontext = async (context) => {
    await contextWrites.runExclusive(() => host().setContext(callId(), context)).catch(failRequest);
    return {};
  };

  bridge.onreadresource = ({ uri }) => readResource(uri);

  bridge.ondownloadfile = async ({ contents }, { mcpReq: { signal } }) => {
    const question = { kind: 'download', names: contents.map(describeDownload) } as const;
    if (contents.length === 0 || !(await confirm(question, userGesture(), signal))) return { isError: true };
    const read = async (uri: string) => (await readResource(uri)).contents;
    const saved = await Promise.all(contents.map((item) => download(item, read)));
    return saved.every(Boolean) ? {} : { isError: true };
  };
}
