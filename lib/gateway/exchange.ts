import type { IncomingHttpHeaders } from 'node:http';
import type { Asker } from '@/lib/calls/types';
import type { Runtime } from '@/lib/features/runtime';
import type { Admitted } from './admission';
import type { ClientSession } from './client-sessions';
import type { Responder } from './responder';
import type { QuestionMode } from './revisions';

/** One request of an admitted client. */
export interface Exchange extends Admitted {
  runtime: Runtime;
  headers: IncomingHttpHeaders;
  responder: Responder;
  session: ClientSession | undefined;
  /** From revision 2026-07-28 on. */
  isModern: boolean;
  /** The kinds of question that can be put to this client. */
  modes: QuestionMode[];
}

export function askerOf({ key, agent, contact, conversationId, session }: Exchange): Asker {
  // A contact has its own sessions already, from whichever client it calls.
  const client = contact ? undefined : { id: session?.id ?? key.id, isOneUser: session !== undefined };
  return { contact, conversationId, agent, client };
}
