import type { SandboxPolicy } from '@/lib/chat/sandbox-path';

// Anything else could end a directive and begin another.
const PLAIN_ORIGIN = /^(https?|wss?):\/\/(\*\.)?[a-z0-9.-]+(:\d+)?$/i;
const isPlain = (origin: string): boolean => PLAIN_ORIGIN.test(origin);

/** The wrapper page's headers. The card's `srcdoc` frame inherits these policies and cannot loosen them. */
export function sandboxHeaders(allowed: SandboxPolicy): Record<string, string> {
  const origins = allowed.origins.filter(isPlain);
  const sources = (...own: string[]): string => [...own, ...origins].join(' ') || "'none'";
  const policy = {
    sandbox: 'allow-scripts',
    'default-src': "'none'",
    'script-src': sources("'unsafe-inline'"),
    'style-src': sources("'unsafe-inline'"),
    'img-src': sources('data:', 'blob:'),
    'media-src': sources('data:', 'blob:'),
    'font-src': sources('data:', 'blob:'),
    'connect-src': sources(),
    // Never widened: it is what stops a card from carrying data away by navigating its own frame.
    'frame-src': "'none'",
    'form-action': "'none'",
    'base-uri': "'none'",
    // A browser checks every ancestor, so in the widget the site around it has to be named too.
    'frame-ancestors': ["'self'", ...allowed.ancestors.filter(isPlain)].join(' '),
  };
  return {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': Object.entries(policy)
      .map((directive) => directive.join(' '))
      .join('; '),
    // Covers what a CSP does not, such as WebRTC and preconnect hints, in browsers that know it.
    'connection-allowlist': `(${origins.map((origin) => `"${origin}"`).join(' ')})`,
    'x-dns-prefetch-control': 'off',
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-cache',
  };
}
