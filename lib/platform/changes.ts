import { EventEmitter } from 'node:events';

/** Announced after a commit, so that every cache of the changed thing lets go of it. */
export class Changes extends EventEmitter<{
  tool: [toolId: string];
  organization: [organizationId: string];
  apiKey: [apiKeyId: string];
}> {}
