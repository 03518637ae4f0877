import type { ToolTarget } from '@/lib/calls/types';
import { committer } from '@/lib/features/audit/commit';
import { confirmAuthorization, startAuthorization } from '@/lib/features/grants/authorize';
import type { Scope } from '@/lib/features/scope';
import { isPatchbayError } from '@/lib/platform/errors';
import type { Exchange } from './exchange';

export const CONNECT_SCHEMA = {
  type: 'object',
  properties: {
    code: {
      type: 'string',
      description: 'The code that the user was shown after signing in. Leave it out to get the link.',
    },
  },
};

/** Admission has checked that this key may act for this contact, which elsewhere takes the role admin. */
function scopeOf({ runtime, key }: Exchange): Scope {
  const actor = { ...key, role: 'admin' as const };
  const commit = committer(runtime.db, actor, { action: undefined, fields: [], input: undefined });
  return { runtime, actor, organizationId: key.organizationId, commit };
}

/** What the contact has to do to connect this tool. */
export async function howToConnect(exchange: Exchange, target: ToolTarget): Promise<string> {
  try {
    const input = { id: target.id, contactId: exchange.contact?.id, isFromChat: true };
    const { url } = await startAuthorization(scopeOf(exchange), input);
    return `To connect "${target.displayName}", the user signs in at ${url} and is shown a code. Pass that as "code" to its connect tool.`;
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    return `There is no link to connect "${target.displayName}": ${error.message}`;
  }
}

/** A call of the stand-in: it gives the link, or finishes connecting with the code. */
export async function connect(
  exchange: Exchange,
  target: ToolTarget,
  code: unknown,
): Promise<{ text: string; isError: boolean }> {
  if (typeof code !== 'string' || !code.trim())
    return { text: await howToConnect(exchange, target), isError: true };
  try {
    await confirmAuthorization(scopeOf(exchange), { id: target.id, contactId: exchange.contact?.id, code });
    return {
      text: `"${target.displayName}" is connected. List the tools again to get its own.`,
      isError: false,
    };
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    return { text: error.message, isError: true };
  }
}
