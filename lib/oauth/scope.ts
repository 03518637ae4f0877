export const OFFLINE_ACCESS = 'offline_access';

export type ScopeSource = 'registry' | 'challenge' | 'resource' | 'authorization_server' | 'none';

export interface ScopeChoice {
  names: string[];
  source: ScopeSource;
}

type Scopes = string | readonly string[] | null | undefined;

/** Every name in these, once, in the order of first appearance. */
export function unionOf(...scopes: Scopes[]): string[] {
  return [...new Set(scopes.flat().flatMap((scope) => scope?.match(/\S+/g) ?? []))];
}

/** The narrowest source that names anything. What an admin wrote is asked for exactly. */
export function chooseScope(
  offers: Record<'registry' | 'challenge' | 'resource' | 'authorizationServer', Scopes>,
): ScopeChoice {
  const all = unionOf(offers.authorizationServer);
  const configured = unionOf(offers.registry);
  if (configured.length > 0) return { names: configured, source: 'registry' };
  for (const source of ['challenge', 'resource'] as const) {
    const names = unionOf(offers[source]);
    // Many providers give a refresh token only for this scope.
    if (names.length > 0)
      return { names: unionOf(names, all.includes(OFFLINE_ACCESS) ? OFFLINE_ACCESS : null), source };
  }
  return { names: all, source: all.length > 0 ? 'authorization_server' : 'none' };
}
