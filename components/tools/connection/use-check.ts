import { useEffect, useRef, useState } from 'react';
import { api } from '@/lib/console/api';
import { leaveIfSignedOut } from '@/lib/console/query-client';
import type { ValidateToolInput, ValidationEvent } from '@/lib/features/tools/schemas';

export type Steps = Partial<Record<ValidationEvent['step'], ValidationEvent>>;

export interface CheckResult {
  steps: Steps;
  running: boolean;
  /** Why the check itself was refused or broke off. A step that failed is in `steps`. */
  error?: unknown;
}

const NOT_RUN: CheckResult = { steps: {}, running: false };

/** Tests a connection step by step. A result is shown only while `current` is what it was run for. */
export function useCheck(
  current: ValidateToolInput,
): [CheckResult, (input: ValidateToolInput) => Promise<CheckResult>] {
  const [latest, setLatest] = useState({ key: '', result: NOT_RUN });
  const inFlight = useRef<{ key: string; stop: AbortController; done: Promise<CheckResult> }>(null);
  useEffect(() => () => inFlight.current?.stop.abort(), []);

  async function follow(input: ValidateToolInput, key: string, signal: AbortSignal): Promise<CheckResult> {
    let result: CheckResult = { steps: {}, running: true };
    const report = (change: Partial<CheckResult>): void => {
      result = { ...result, ...change };
      if (!signal.aborted) setLatest({ key, result });
    };
    report({});
    try {
      for await (const event of await api.tools.validate(input, { signal }))
        report({ steps: { ...result.steps, [event.step]: event } });
    } catch (error) {
      leaveIfSignedOut(error);
      report({ error, steps: {} });
    }
    report({ running: false });
    if (!signal.aborted) inFlight.current = null;
    return result;
  }

  function run(input: ValidateToolInput): Promise<CheckResult> {
    const key = JSON.stringify(input);
    if (inFlight.current?.key === key) return inFlight.current.done;
    inFlight.current?.stop.abort();
    const stop = new AbortController();
    inFlight.current = { key, stop, done: follow(input, key, stop.signal) };
    return inFlight.current.done;
  }

  return [latest.key === JSON.stringify(current) ? latest.result : NOT_RUN, run];
}
