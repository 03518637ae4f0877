import type { CatalogEntry, ToolTarget } from '@/lib/calls/types';
import { isPatchbayError } from '@/lib/platform/errors';
import type { Reply } from '../reply';
import { callsIn, type StoredCall } from '../store/parts';

export const STAND_IN_NAME = 'connect';

const NO_ARGUMENTS = { type: 'object', properties: {} } as const;

/** Whether the person can set this failure right by connecting. A shared tool's grant is for an admin to give. */
export function takesConnecting(target: ToolTarget, error: unknown): boolean {
  return target.authSubject !== 'shared' && isPatchbayError(error) && error.code === 'AUTHORIZATION_REQUIRED';
}

/** Takes the place of a tool's server tools until the person has connected. */
export function standInFor({ displayName, description }: ToolTarget): CatalogEntry {
  const use = `Call this when the user needs "${displayName}". It asks them to connect their account, and then you get its tools.`;
  const definition = {
    name: STAND_IN_NAME,
    description: [description, use].filter(Boolean).join('\n\n'),
    inputSchema: NO_ARGUMENTS,
  };
  return {
    name: STAND_IN_NAME,
    definition,
    listed: definition,
    enabled: true,
    destructive: false,
    changed: false,
    withheld: false,
    safeToResend: true,
    visibility: ['model'],
    cardUri: null,
  };
}

export function connected({ toolName, hidden }: StoredCall): Partial<StoredCall> {
  const text = `The user has connected "${toolName}". Use its tools now to answer what they asked.`;
  return { state: 'answered', hidden: { ...hidden, output: { text, isCut: false } } };
}

export function declined({ toolName, hidden }: StoredCall): Partial<StoredCall> {
  const error = `The user chose not to connect "${toolName}", so nothing ran.`;
  return { state: 'denied', error, hidden: { ...hidden, isDeclined: true } };
}

/** Makes the call wait. Whoever has said no is not asked again in the same reply. */
export function askToConnect(reply: Reply, call: StoredCall): void {
  const hasDeclined = callsIn(reply.parts, 'denied').some(
    ({ toolId, hidden }) => toolId === call.toolId && hidden?.isDeclined,
  );
  reply.updateCall(
    call.id,
    hasDeclined ? declined(call) : { state: 'awaiting_connection', progress: undefined },
  );
}
