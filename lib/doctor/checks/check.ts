import type messages from '@/messages/en/doctor.json';
import type { Evidence } from '../evidence/gather';
import type { Finding } from '../schemas';
import type { Steps } from '../steps';

type Wordings = (typeof messages)['checks'];
export type CheckId = keyof Wordings;
type Problem<Id extends CheckId> = { [Each in Id]: Exclude<keyof Wordings[Each], 'title' | 'passed'> }[Id];
type Values = Finding['values'];

/** Its text is whole and unredacted. The report takes care of both. */
export interface Fault<Name = string> {
  level: Finding['level'];
  problem: Name;
  subject?: string;
  detail?: string | undefined;
  values?: Values;
}

export interface Skipped {
  skipped: keyof (typeof messages)['skipped'];
}

/** No fault is a pass. `passed` adds the values for its note. */
export type Outcome<Id extends CheckId = CheckId> = Fault<Problem<Id>>[] | { passed: Values } | Skipped;

/** A check whose work grows with what the server sent takes it in steps. */
export type Verdict<Id extends CheckId> = Outcome<Id> | Steps<Outcome<Id>>;

/** A check, and each problem that it finds, exists only where it has its wording. */
export type Checks = { [Id in CheckId]?: (evidence: Evidence) => Verdict<Id> };

type Facts = Omit<Fault, 'level' | 'problem'>;

export function failure<const Name>(problem: Name, facts?: Facts): Fault<Name>[] {
  return [{ level: 'failure', problem, ...facts }];
}

export function warning<const Name>(problem: Name, facts?: Facts): Fault<Name>[] {
  return [{ level: 'warning', problem, ...facts }];
}

export const NOT_REACHED: Skipped = { skipped: 'notReached' };

/** For a check that lacks the catalog or the session. */
export function unseen({ asUsed }: Evidence): Skipped {
  return asUsed?.listed.failure?.kind === 'unauthorized' ? { skipped: 'signIn' } : NOT_REACHED;
}
