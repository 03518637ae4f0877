import { createHmac, timingSafeEqual } from 'node:crypto';

const SANDBOX_PATH = '/cards/sandbox';

export interface SandboxPolicy {
  /** What the card may reach. */
  origins: readonly string[];
  /** The sites that may be around it, besides Patchbay itself. */
  ancestors: readonly string[];
}

const CLOSED: SandboxPolicy = { origins: [], ancestors: [] };

function signatureOf(secret: string, origins: string, ancestors: string): Buffer {
  return createHmac('sha256', secret)
    .update(JSON.stringify(['card sandbox', origins, ancestors]))
    .digest();
}

/** The sandbox page has no session to go by, so its address carries its policy, signed. */
export function sandboxPath(secret: string, policy: SandboxPolicy): string {
  const origins = policy.origins.join(' ');
  const ancestors = policy.ancestors.join(' ');
  if (!origins && !ancestors) return SANDBOX_PATH;
  const signature = signatureOf(secret, origins, ancestors).toString('base64url');
  return `${SANDBOX_PATH}?${new URLSearchParams({ origins, ancestors, signature })}`;
}

/** Allows nothing, unless this instance signed exactly this. */
export function signedPolicyIn(secret: string, query: URLSearchParams): SandboxPolicy {
  const origins = query.get('origins') ?? '';
  const ancestors = query.get('ancestors') ?? '';
  const given = Buffer.from(query.get('signature') ?? '', 'base64url');
  const expected = signatureOf(secret, origins, ancestors);
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return CLOSED;
  return { origins: origins.split(' ').filter(Boolean), ancestors: ancestors.split(' ').filter(Boolean) };
}
