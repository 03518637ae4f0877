import { createHash } from 'node:crypto';

export interface Nameable {
  toolId: string;
  /** The tool's `name`, if it has one. */
  toolName: string | null;
  serverToolName: string;
}

export type ToolNaming = 'default' | 'mcp_prefix';

const MAX_LENGTH = 64;
const HASH_LENGTH = 6;

function plainName({ toolName, serverToolName }: Nameable, naming: ToolNaming): string {
  const parts = toolName ? [toolName, serverToolName] : [serverToolName];
  const joined = naming === 'mcp_prefix' ? ['mcp', ...parts].join('_') : parts.join('__');
  const legal = joined.replace(/[^A-Za-z0-9_]/gu, '_');
  return /^[A-Za-z]/.test(legal) ? legal : `t_${legal}`;
}

function hashedName(plain: string, identity: string, attempt: number): string {
  const hash = createHash('sha256').update(`${identity}\n${attempt}`).digest('hex').slice(0, HASH_LENGTH);
  return `${plain.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}_${hash}`;
}

/**
 * The name that the model sees for each item, in the same order. Names do not depend on that order:
 * every party to a collision gets the hash, and so does a name in `reserved`.
 */
export function assignModelNames(
  items: readonly Nameable[],
  naming: ToolNaming,
  reserved: readonly string[] = [],
): string[] {
  const identityOf = (item: Nameable): string => JSON.stringify([item.toolId, item.serverToolName]);
  const plainByIdentity = new Map(items.map((item) => [identityOf(item), plainName(item, naming)]));
  const claims = new Map<string, number>();
  for (const name of [...reserved, ...plainByIdentity.values()])
    claims.set(name, (claims.get(name) ?? 0) + 1);

  const taken = new Set(claims.keys());
  const names = new Map(plainByIdentity);
  const needingHash = [...plainByIdentity].filter(
    ([, plain]) => plain.length > MAX_LENGTH || claims.get(plain) !== 1,
  );
  for (const [identity, plain] of needingHash.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    let name = hashedName(plain, identity, 0);
    for (let attempt = 1; taken.has(name); attempt++) name = hashedName(plain, identity, attempt);
    taken.add(name);
    names.set(identity, name);
  }
  return items.map((item) => names.get(identityOf(item)) ?? '');
}
