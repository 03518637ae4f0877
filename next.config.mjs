const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // Next.js streams its data in inline scripts. React needs `eval` only for its development tools.
  `script-src 'self' 'unsafe-inline'${process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : ''}`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "media-src 'self' data: blob:",
  "frame-src 'self'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
].join('; ');

/** @type {import('next').NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  skipTrailingSlashRedirect: true,
  images: { unoptimized: true },
  // CI checks the types, and a first start should not wait for that.
  typescript: { ignoreBuildErrors: true },
  experimental: { agentUpgrade: false, optimizePackageImports: ['radix-ui'], staleTimes: { static: 30 } },
  // All that next-intl's plugin would do here, without loading its compiler at every start.
  turbopack: { resolveAlias: { 'next-intl/config': './lib/console/i18n/request.ts' } },
  redirects: async () => [
    {
      // Only keeps a visitor's place. Whether a session is valid is decided by each page and operation.
      source:
        '/:page((?:tools|registry|models|agents|playground|contacts|executions|usage|inboxes|doctor|chat|connectors|settings)(?:/.*)?)',
      missing: [{ type: 'cookie', key: 'patchbay.session' }],
      destination: '/sign-in?next=/:page',
      permanent: false,
    },
    { source: '/settings', destination: '/settings/organization', permanent: false },
  ],
  headers: async () => [
    {
      // The card sandbox is framed by the console, under a policy of its own.
      source: '/((?!cards/sandbox$).*)',
      headers: [
        { key: 'Content-Security-Policy', value: `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'` },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'Referrer-Policy', value: 'same-origin' },
        { key: 'Permissions-Policy', value: 'camera=(), microphone=(), geolocation=()' },
      ],
    },
    {
      // The server has looked up the inbox's origins: see lib/api/widget-routes.ts.
      source: '/widget/:inboxId',
      has: [{ type: 'header', key: 'x-patchbay-ancestors', value: '(?<ancestors>.+)' }],
      headers: [
        { key: 'Content-Security-Policy', value: `${CONTENT_SECURITY_POLICY}; frame-ancestors :ancestors` },
      ],
    },
    // A callback's address holds an authorization code.
    { source: '/oauth/mcp/callback', headers: [{ key: 'Referrer-Policy', value: 'no-referrer' }] },
  ],
};
