import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { parseNetwork } from './http/addresses';
import { traceSettings } from './monitoring/settings';
import { StartError } from './start-error';

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
}

const networksSchema = z.string().transform((list, context) =>
  list
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((entry) => {
      const network = parseNetwork(entry);
      if (!network) context.addIssue(`"${entry}" is not an address or a network such as 10.0.0.0/8`);
      return network ?? z.NEVER;
    }),
);

const originSchema = z
  .url({ protocol: /^https?$/, error: 'must be an address such as https://patchbay.example.com' })
  .transform((text) => new URL(text))
  .refine((url) => url.href === `${url.origin}/`, 'must be an origin, with no path, query or user name')
  .transform((url) => url.origin);

const metadataUrlSchema = z
  .url({ protocol: /^https$/, error: 'must be a URL such as https://example.com/oauth/client.json' })
  .refine((text) => URL.parse(text)?.pathname !== '/', 'must have a path');

const issuerSchema = z.url({
  protocol: /^https?$/,
  error: 'must be a URL such as https://accounts.example.com',
});

const endpointSchema = z
  .url({ protocol: /^https?$/, error: 'must be an address such as https://s3.example.com' })
  .refine((text) => !/[?#@]/.test(text), 'must have no query or user name');

const databaseUrlSchema = z
  .url({
    protocol: /^postgres(ql)?$/,
    error:
      'must be a URL such as postgres://user:password@host/patchbay, with any # or / in the password percent-encoded',
  })
  .refine(
    (text) => (URL.parse(text)?.searchParams.get('schema') ?? 'public') === 'public',
    'cannot name a schema. Set the search_path of its user instead',
  );

const longSecretSchema = z.string().min(32, 'must have at least 32 characters');

/** Groups of settings: once one of a group is set, its `needed` ones must be too. */
const GROUPS = [
  { prefix: 'PATCHBAY_ADMIN_', needed: ['PATCHBAY_ADMIN_EMAIL', 'PATCHBAY_ADMIN_PASSWORD'] },
  { prefix: 'PATCHBAY_OIDC_', needed: ['PATCHBAY_OIDC_ISSUER', 'PATCHBAY_OIDC_CLIENT_ID'] },
  {
    prefix: 'PATCHBAY_S3_',
    needed: ['PATCHBAY_S3_BUCKET', 'PATCHBAY_S3_ACCESS_KEY_ID', 'PATCHBAY_S3_SECRET_ACCESS_KEY'],
  },
] as const;

const settingsSchema = z
  .object({
    PORT: wholeNumber(0, 65_535).default(3000),
    PATCHBAY_HOST: z.string().default('127.0.0.1'),
    PATCHBAY_URL: originSchema.optional(),
    PATCHBAY_DATA_DIR: z
      .string()
      .transform((path) => resolve(path))
      .default(() => envPaths('patchbay', { suffix: '' }).data),
    DATABASE_URL: databaseUrlSchema.optional(),
    PATCHBAY_DATABASE_CONNECTIONS: wholeNumber(2, 500).default(10),
    PATCHBAY_SECRET: longSecretSchema.optional(),
    PATCHBAY_INTERNAL_CIDRS: networksSchema.default([]),
    PATCHBAY_TRUSTED_PROXIES: networksSchema.default([]),
    PATCHBAY_ADMIN_EMAIL: z.string().toLowerCase().pipe(z.email('must be an email address')).optional(),
    PATCHBAY_ADMIN_PASSWORD: z.string().min(8, 'must have at least 8 characters').max(256).optional(),
    PATCHBAY_ADMIN_API_KEY: longSecretSchema
      .regex(/^[\x20-\x7e]*$/, 'must be ASCII, to fit a header')
      .optional(),
    PATCHBAY_OIDC_ISSUER: issuerSchema.optional(),
    PATCHBAY_OIDC_CLIENT_ID: z.string().optional(),
    PATCHBAY_OIDC_CLIENT_SECRET: z.string().optional(),
    PATCHBAY_OIDC_NAME: z.string().max(40, 'must have at most 40 characters').optional(),
    PATCHBAY_S3_BUCKET: z
      .string()
      .regex(/^\w[\w.-]*$/, "must be a bucket's name, such as patchbay-files")
      .optional(),
    PATCHBAY_S3_ACCESS_KEY_ID: z
      .string()
      .regex(/^[\x21-\x7e]+$/, 'must be ASCII with no spaces')
      .optional(),
    PATCHBAY_S3_SECRET_ACCESS_KEY: z.string().optional(),
    PATCHBAY_S3_ENDPOINT: endpointSchema.optional(),
    PATCHBAY_S3_REGION: z
      .string()
      .toLowerCase()
      .regex(/^[a-z0-9_-]+$/, 'must be a region such as eu-west-1')
      .optional(),
    PATCHBAY_S3_PREFIX: z
      .string()
      .regex(/^\/?([\w-]+\/)*[\w-]+\/?$/, 'must be a folder such as patchbay/files')
      .optional(),
    PATCHBAY_OAUTH_CLIENT_METADATA_URL: metadataUrlSchema.optional(),
    PATCHBAY_RETENTION_DAYS: wholeNumber(1, 36_500).default(90),
    PATCHBAY_LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(
        z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent'),
      )
      .default('info'),
    PATCHBAY_METRICS_TOKEN: longSecretSchema
      .regex(/^[\x20-\x7e]*$/, 'must be ASCII, to fit a header')
      .optional(),
    ...traceSettings,
    HTTPS_PROXY: z.url({ protocol: /^https?$/, error: 'must be a URL such as http://proxy:3128' }).optional(),
  })
  .superRefine((settings, context) => {
    if (settings.DATABASE_URL && !settings.PATCHBAY_SECRET) {
      const message =
        'is needed with DATABASE_URL, the same for every replica. `openssl rand -hex 32` makes one';
      context.addIssue({ code: 'custom', path: ['PATCHBAY_SECRET'], message });
    }
    for (const { prefix, needed } of GROUPS) {
      if (!Object.entries(settings).some(([name, value]) => value && name.startsWith(prefix))) continue;
      for (const name of needed.filter((candidate) => !settings[candidate])) {
        context.addIssue({
          code: 'custom',
          path: [name],
          message: `is needed with the other ${prefix}* settings`,
        });
      }
    }
  });

export type Settings = z.output<typeof settingsSchema>;
export type Environment = Record<string, string | undefined>;

/** Stray spaces and line ends are dropped, and a blank value counts as unset. */
export function readSettings(environment: Environment): Settings {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = settingsSchema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  throw new StartError(
    parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}.`).join('\n'),
  );
}
