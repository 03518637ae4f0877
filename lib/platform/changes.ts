import { EventEmitter } from 'node:events';

/** Announced after a commit, so that every cache of the changed thing lets go of it. */
export class Changes extends EventEmitter<{
  tool: [toolId: string];
  organization: [organizationId: string];
  /** The contact itself, or one of its credentials. */
  contact: [contactId: string];
  /** A contact or a member is gone, and its grants with it. */
  holderRemoved: [holderId: string];
  certificateException: [];
  apiKey: [apiKeyId: string];
  agent: [agentId: string];
  inbox: [inboxId: string];
  /** The balance, the prices or the enforcement, other than by a call. */
  credits: [organizationId: string];
}> {}
