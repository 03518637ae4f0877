import { PatchbayError } from '@/lib/platform/errors';
import type { Step } from './open-call';
import type { AnsweredCall, AskingCall, UnansweredCall } from './types';

/** A step as JSON carries it to another replica. */
export type PackedStep =
  | AskingCall
  | Omit<AnsweredCall, 'result'>
  | (Omit<UnansweredCall, 'error'> & { error: Pick<PatchbayError, 'code' | 'message' | 'data'> });

export function pack(step: Step): PackedStep {
  if (step.status === 'input_required') return step;
  if ('error' in step) {
    const { code, message, data } = step.error;
    return { ...step, error: { code, message, data } };
  }
  const { result: _result, ...rest } = step;
  return rest;
}

export function unpack(step: PackedStep): Step {
  if (step.status === 'input_required') return step;
  if (!('error' in step)) return { ...step, result: JSON.parse(step.resultJson) as AnsweredCall['result'] };
  const { code, message, data } = step.error;
  return { ...step, error: new PatchbayError(code, message, data) };
}
