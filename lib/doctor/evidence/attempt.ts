import { failureOf, type McpFailure } from '@/lib/mcp/failure';
import type { Patient } from '../patient';

export type Attempt<Value, Failure = McpFailure> =
  | { value: Value; failure?: undefined }
  | { value?: undefined; failure: Failure };

/** A failure is evidence too, so it is kept and not thrown. */
export function attempt<Value>({ url, timeoutMs }: Patient, work: Promise<Value>): Promise<Attempt<Value>> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: failureOf(error, { origin: url.origin, timeoutMs, hadSession: false }) }),
  );
}
