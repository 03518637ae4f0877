/** @type {import('next').NextConfig} */
export default {
  agentRules: false,
  generateBuildId: () => process.env.PATCHBAY_BUILD_ID ?? null,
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
};
