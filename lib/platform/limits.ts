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
  jsonContainers: 1_000_000,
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

/** Parsed, an object takes some twenty times the room of `{},`. So they are counted first. */
export function hasTooManyContainers(json: string): boolean {
  if (json.length < 2 * LIMITS.jsonContainers) return false;
  let containers = 0;
  let isInString = false;
  for (let at = 0; at < json.length && containers <= LIMITS.jsonContainers; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += Number(character === '\\');
    else if (character === '{' || character === '[') containers++;
  }
  return containers > LIMITS.jsonContainers;
}
