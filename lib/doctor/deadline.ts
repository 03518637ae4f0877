import { runInNewContext } from 'node:vm';

/** Undefined when the work is not done by then. `vm` is here only because it can stop code that never yields. */
export function runBefore<Value>(deadline: number, work: () => Value): Value | undefined {
  const timeout = deadline - Date.now();
  try {
    return timeout > 0 ? (runInNewContext('work()', { work }, { timeout }) as Value) : undefined;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}
