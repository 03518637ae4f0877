import { isDeepStrictEqual } from 'node:util';
import type { Run } from '../chat';
import type { StoredCall } from '../store/parts';
import type { ListedTool } from './gather';
import { permitCall, refuseCall, type Intent, type Permit } from './permit';
import { giveUp, send } from './send-call';
import { askToConnect } from './stand-in';

const FILE_GONE = 'A file that this call was given has been deleted since, so the call was given up.';
const UNANSWERED = "The server's question was left unanswered, so the call was given up before it finished.";

function intentOf({ toolId, serverToolName, arguments: given, hidden }: StoredCall): Intent {
  return { toolId, serverToolName, arguments: given, source: hidden?.modelCall ? 'agent' : 'playground' };
}

/** What the user said yes to named its files, and one of those may have been deleted since. */
function hasSameFiles(call: StoredCall, { shown, fileIds }: Pick<Permit, 'shown' | 'fileIds'>): boolean {
  return !shown || isDeepStrictEqual([shown, fileIds], [call.arguments, call.hidden?.fileIds]);
}

/** Goes on with the answers to a server's questions. The call must still be allowed, but needs no new approval. */
async function resumeCall(run: Run, call: StoredCall, state: string): Promise<void> {
  const permit = await permitCall(run.chat, intentOf(call), run.signal);
  if ('error' in permit) giveUp(run, call.id, state, { state: 'failed', error: permit.error.message });
  else if (!hasSameFiles(call, permit)) giveUp(run, call.id, state, { state: 'failed', error: FILE_GONE });
  else await send(run, call, permit.request);
}

async function startCall(run: Run, call: StoredCall, listed?: ListedTool): Promise<void> {
  const { chat, reply, signal } = run;
  const permit = call.isStandIn ? null : await permitCall(chat, intentOf(call), signal, listed);
  const { shown, fileIds } = permit && 'shown' in permit ? permit : {};
  const isApproved = call.hidden?.isApproved && hasSameFiles(call, { shown, fileIds });
  if (shown) reply.updateCall(call.id, { arguments: shown, hidden: { fileIds } });
  if (!permit || ('error' in permit && permit.takesConnecting)) {
    askToConnect(reply, call);
  } else if ('error' in permit) {
    reply.updateCall(call.id, {
      state: 'failed',
      error: permit.error.message,
      executionId: permit.executionId,
    });
  } else if (permit.asksFirst && !isApproved) {
    reply.updateCall(call.id, { state: 'awaiting_approval' });
  } else {
    await send(run, call, permit.request);
  }
}

/** Takes a running call to its answer, its failure, or the point where it waits for the user. */
export async function runCall(run: Run, call: StoredCall, listed?: ListedTool): Promise<void> {
  const resume = call.hidden?.resume;
  await (resume ? resumeCall(run, call, resume.state) : startCall(run, call, listed));
  await run.reply.save();
}

/** Ends a call without sending it or its answers, and logs that unless it was only the stand-in. */
export async function dropCall(
  { chat, reply }: Pick<Run, 'chat' | 'reply'>,
  call: StoredCall,
  state: 'failed' | 'denied',
  reason: string,
): Promise<void> {
  const resume = call.hidden?.resume;
  if (resume) return giveUp({ chat, reply }, call.id, resume.state, { state, error: UNANSWERED });
  const refusal = call.isStandIn ? null : await refuseCall(chat, intentOf(call), reason);
  reply.updateCall(call.id, { state, error: reason, executionId: refusal?.executionId });
}

/** Waits for every call, even after one has thrown, so that none writes to a reply that has ended. */
export async function allEnded(calls: Promise<void>[]): Promise<void> {
  await Promise.allSettled(calls);
  await Promise.all(calls);
}
