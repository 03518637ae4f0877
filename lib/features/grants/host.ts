import type { Keyring } from '@/lib/platform/keyring';
import type { Runtime } from '../runtime';
import type { CallbackOutcome } from './schemas';

export interface GrantHost {
  /** What came of the callback that this request is. The server has done the work, so the page only draws. */
  callbackOutcome: (headers: Pick<Headers, 'get'>) => CallbackOutcome;
}

const OUTCOME_HEADER = 'x-patchbay-callback';
const PLACE = { rowId: 'request', column: OUTCOME_HEADER };

/** Sealed, so that no visitor can make the page say something else. */
export function outcomeHeader(keyring: Keyring, outcome: CallbackOutcome): Record<string, string> {
  return { [OUTCOME_HEADER]: keyring.seal(JSON.stringify(outcome), PLACE) };
}

export function grantHost({ keyring }: Runtime): GrantHost {
  return {
    callbackOutcome(headers) {
      try {
        return JSON.parse(keyring.open(headers.get(OUTCOME_HEADER) ?? '', PLACE)) as CallbackOutcome;
      } catch {
        return { kind: 'problem', problem: 'unknown' };
      }
    },
  };
}
