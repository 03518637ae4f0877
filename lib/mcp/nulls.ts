// Many servers write null for an optional field that they leave out. The protocol forbids it and the SDK
// refuses the whole message, which for a call means throwing away the result of something that ran.

/** Where a result holds more protocol objects. All else, `structuredContent` above all, is the server's data. */
const NESTED = new Set(['contents', 'annotations']);
const DEEPEST = 5;

/** Null and anything that is not an object come back as they are. */
export function withoutNullFields<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)) as Value;
}

function pruned(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null || depth > DEEPEST) return value;
  if (Array.isArray(value)) return value.map((entry) => pruned(entry, depth + 1));
  const fields = Object.entries(withoutNullFields(value));
  return Object.fromEntries(
    fields.map(([name, field]) => [name, NESTED.has(name) ? pruned(field, depth + 1) : field]),
  );
}

/** The result of a request other than a call, with such nulls left out. */
export function withoutProtocolNulls<Result>(result: Result): Result {
  return pruned(result, 0) as Result;
}
