import { z } from 'zod';
import { idSchema, pageInputSchema, referenceSchema, timestampSchema } from '../schemas';

export const holderAddressSchema = z.object({
  id: idSchema,
  contactId: idSchema
    .nullish()
    .describe('For a `contact` tool. Otherwise the holder is the organization, or the signed-in member.'),
});
export type HolderAddress = z.output<typeof holderAddressSchema>;

export const startAuthorizationSchema = holderAddressSchema.extend({
  scope: z
    .string()
    .trim()
    .max(4096)
    .optional()
    .describe('For admins: ask for exactly these scopes, separated by spaces.'),
  handOver: z
    .literal('popup')
    .optional()
    .describe(
      'For the console and the widget: the callback page hands the code to the window that opened it.',
    ),
  locale: z
    .string()
    .trim()
    .regex(/^[a-z]{2,3}([_-][a-z\d]{2,8}){0,3}$/i, 'Enter a language tag, such as zh-TW.')
    .overwrite((tag) => tag.replaceAll('_', '-'))
    .optional()
    .describe("The holder's language, for the provider's pages and the callback page."),
});
export type StartAuthorizationInput = z.output<typeof startAuthorizationSchema>;

export const authorizationSchema = z.object({
  url: z.string().describe('For the holder to open in a browser. It works once.'),

  finish: z
    .enum(['session', 'popup', 'code'])
    .describe('With `code`, the callback page shows a code, and the grant is active once that is confirmed.'),
  expiresAt: timestampSchema,
});
export type Authorization = z.output<typeof authorizationSchema>;

export const confirmAuthorizationSchema = holderAddressSchema.extend({
  code: z
    .string({ error: 'Enter the code.' })
    .trim()
    .min(1, 'Enter the code.')
    .max(100)
    .describe('Case, spaces and dashes do not matter.'),
});
export type ConfirmAuthorizationInput = z.output<typeof confirmAuthorizationSchema>;

export const callbackUrlsSchema = z.object({
  member: z.string().describe('For the organization and for members.'),
  contact: z.string(),
});
export type CallbackUrls = z.output<typeof callbackUrlsSchema>;

export const authorizationPlanSchema = z.object({
  issuer: z.string(),
  resource: z.string().nullable(),
  scopes: z.array(z.string()),
  scopeSource: z
    .enum(['registry', 'challenge', 'resource', 'authorization_server', 'none'])
    .describe(
      '`authorization_server` is all that the provider offers, which is usually more than is needed.',
    ),
  client: z.enum(['registry', 'metadata_document', 'registration', 'missing']),
  callbackUrls: callbackUrlsSchema,
});
export type AuthorizationPlan = z.output<typeof authorizationPlanSchema>;

export const grantSchema = z.object({
  id: z.string(),
  tool: referenceSchema,
  holder: referenceSchema.extend({ kind: z.enum(['organization', 'contact', 'member']) }),
  status: z
    .enum(['active', 'needs_scope', 'needs_reconnecting'])
    .describe('A grant that `needs_scope` still serves the calls that its scopes cover.'),
  problem: z.string().nullable().describe('Why the holder has to connect again.'),
  scopes: z.array(z.string()),
  wantedScopes: z.array(z.string()).describe('What the server has asked for since.'),
  issuer: z.string(),
  canRefresh: z.boolean(),
  expiresAt: timestampSchema.nullable().describe('Of the current access token.'),
  refreshedAt: timestampSchema,
  createdAt: timestampSchema,
});
export type Grant = z.output<typeof grantSchema>;

export const listGrantsSchema = pageInputSchema.extend({ id: idSchema });
export const grantAddressSchema = z.object({ id: idSchema, holderId: idSchema });

export const connectorSchema = z.object({
  toolId: z.string(),
  name: z.string(),
  description: z.string(),
  origin: z.string(),
  grant: grantSchema.nullable(),
});
export type Connector = z.output<typeof connectorSchema>;

export type CallbackProblem =
  | 'unknown'
  | 'expired'
  | 'used'
  | 'denied'
  | 'wrong_issuer'
  | 'not_starter'
  | 'changed'
  | 'failed';

/** Whose access a link is for. `person` is null when it is the organization's own. */
export interface Parties {
  organization: string;
  tool: string;
  person: string | null;
}

/** What the callback page shows. `backTo` is a path in the console, and is given only to the member who started. */
export type CallbackOutcome =
  | { kind: 'connected'; parties: Parties; backTo: string }
  | { kind: 'code'; parties: Parties; code: string }
  | { kind: 'popup'; parties: Parties; code: string; state: string }
  | { kind: 'problem'; problem: CallbackProblem; parties?: Parties; detail?: string; backTo?: string };
