import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { ANCESTORS_HEADER, NONCE_HEADER } from '@/lib/api/console-host';
import type { Runtime } from '@/lib/features/runtime';

const POLICY = 'content-security-policy';
const OPENER_POLICY = 'cross-origin-opener-policy';
const RESOURCE_POLICY = 'cross-origin-resource-policy';
const FRAME_OPTIONS = 'x-frame-options';
const REFERRER_POLICY = 'referrer-policy';

const UNUSED_FEATURES = [
  'accelerometer',
  'camera',
  'display-capture',
  'geolocation',
  'gyroscope',
  'magnetometer',
  'microphone',
  'midi',
  'payment',
  'usb',
];
const PERMISSIONS = UNUSED_FEATURES.map((feature) => `${feature}=()`).join(', ');

/** For data, files and errors: opened in a browser, they load nothing, run nothing and cannot be framed. */
const INERT = {
  [POLICY]: "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  [FRAME_OPTIONS]: 'DENY',
  [REFERRER_POLICY]: 'no-referrer',
};

/** Every response starts with these. A route that needs other values sets its own over them. */
export function protect({ publicUrl }: Runtime, response: ServerResponse): void {
  for (const [name, value] of Object.entries(INERT)) response.setHeader(name, value);
  response.setHeader('x-content-type-options', 'nosniff').setHeader('permissions-policy', PERMISSIONS);
  // Without includeSubDomains: the hosts below this one are not Patchbay's to speak for.
  if (publicUrl.startsWith('https:')) response.setHeader('strict-transport-security', 'max-age=31536000');
}

function pagePolicy({ settings }: Runtime, nonce: string, ancestors: string): string {
  // React needs `eval` only for its development tools.
  const development = process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : '';
  // A form that is sent before the page's scripts have loaded is redirected to the provider.
  const provider = settings.PATCHBAY_OIDC_ISSUER ? ` ${new URL(settings.PATCHBAY_OIDC_ISSUER).origin}` : '';
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${development}`,
    // Popovers, toasts and charts style themselves inline. A style has no other origin to send anything to.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "media-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    `form-action 'self'${provider}`,
    `frame-ancestors ${ancestors}`,
  ].join('; ');
}

/** For what Next.js answers, after `protect`. */
export function protectPage(runtime: Runtime, request: IncomingMessage, response: ServerResponse): void {
  const { url = '/', headers } = request;
  if (url.startsWith('/_next/static/')) return;
  if (/^\/cards\/sandbox(\?|$)/.test(url)) {
    // It brings its own, and Next.js lets no route replace a header that is set already.
    for (const name of Object.keys(INERT)) response.removeHeader(name);
    return;
  }

  const nonce = randomBytes(18).toString('base64');
  const ancestors = headers[ANCESTORS_HEADER]?.toString();
  const policy = pagePolicy(runtime, nonce, ancestors ?? "'none'");
  // Next.js finds the nonce for its own scripts in the request's policy.
  Object.assign(headers, { [POLICY]: policy, [NONCE_HEADER]: nonce });
  response.setHeader(POLICY, policy);
  if (ancestors) response.removeHeader(FRAME_OPTIONS);
  else response.setHeader(RESOURCE_POLICY, 'same-origin');
  // A callback's address holds an authorization code, and its popup has to reach the chat that opened it.
  if (url.startsWith('/oauth/')) return;
  response.setHeader(REFERRER_POLICY, 'same-origin').setHeader(OPENER_POLICY, 'same-origin-allow-popups');
}
