const KB = 1024;
const MB = 1024 * KB;

/** Each is refused quickly, by a message that names it. docs/running.md lists them. */
export const LIMITS = {
  requestBytes: 1 * MB,
  argumentBytes: 4 * MB,
  replyBytes: 16 * MB,
  cardBytes: 5 * MB,
  uploadBytes: 25 * MB,
  loggedBytes: 32 * KB,
  headerBytes: 16 * KB,
  serverTools: 5000,
  catalogPages: 500,
  jsonDepth: 256,
  callMs: 10 * 60_000,
} as const;

export function formatBytes(bytes: number): string {
  return bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`;
}

/** Deeper JSON would overflow the stack of `JSON.stringify`, so it is refused where it comes in. */
export function isTooDeep(value: unknown, depthLeft: number = LIMITS.jsonDepth): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depthLeft === 0 || Object.values(value).some((entry) => isTooDeep(entry, depthLeft - 1));
}
