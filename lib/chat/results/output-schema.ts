import { createContext, Script } from 'node:vm';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker';
import { stringifyExact } from '@/lib/platform/exact-json';

const TIME_LIMIT_MS = 100;
const MAX_REASON_LENGTH = 500;

const validators = new CfWorkerJsonSchemaValidator();
// The context isolates nothing. It is there for its timeout, the only way to end a runaway pattern.
const timed = createContext({ check: null });
const runCheck = new Script('check()');

/** How the value breaks the schema. Null when it does not, or when the schema cannot be checked in time. */
export function mismatchOf(value: unknown, outputSchema: object): string | null {
  // Read back as plain JSON, so that a long integer is checked as the number that it is.
  const [schema, plain] = JSON.parse(stringifyExact([outputSchema, value])) as [object, unknown];
  timed.check = () => validators.getValidator(schema)(plain).errorMessage;
  try {
    const reason = runCheck.runInContext(timed, { timeout: TIME_LIMIT_MS }) as string | undefined;
    return reason?.slice(0, MAX_REASON_LENGTH) ?? null;
  } catch {
    return null;
  } finally {
    timed.check = null;
  }
}
