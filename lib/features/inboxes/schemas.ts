import { z } from 'zod';
import {
  idSchema,
  labelSchema,
  orderSchema,
  pageInputSchema,
  referenceSchema,
  searchSchema,
  timestampSchema,
} from '../schemas';

const colorSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^(#?([0-9a-f]{3}){1,2})?$/, 'Give a colour such as #4f46e5.')
  .transform((text) => {
    const digits = text.replace('#', '');
    return digits ? `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}` : null;
  });

export const createInboxSchema = z.object({
  name: labelSchema.describe("Visitors see it as the widget's title."),
  agentId: z.string({ error: 'Choose an agent.' }).trim().min(1, 'Choose an agent.').max(100),
  isActive: z.boolean().optional(),
  allowedOrigins: z
    .array(z.string().max(2048))
    .max(50, 'List at most 50 sites.')
    .optional()
    .describe('The sites that may embed the widget, such as `https://shop.example.com`. No wildcards.'),
  allowsAnonymous: z.boolean().optional().describe('Lets anyone chat without a token. Off at first.'),
  needsOwnToken: z
    .boolean()
    .optional()
    .describe(
      'Refuses tokens that were made without `inboxId`. On at first if it shares neither its agent nor a site with an inbox that takes them, unless it is the first.',
    ),
  visitorRetentionDays: z
    .int()
    .min(1)
    .max(36_500)
    .nullish()
    .describe(
      "Days until an anonymous visitor's idle conversation is deleted. 90 at first, and null for never.",
    ),
  showsCards: z.boolean().optional(),
  greeting: z.string().trim().max(500, 'Use at most 500 characters.').optional(),
  primaryColor: colorSchema.nullish().describe("`#rrggbb`. The snippet's `primaryColor` wins over it."),
});
export type CreateInboxInput = z.output<typeof createInboxSchema>;

export const updateInboxSchema = createInboxSchema.partial().extend({ id: idSchema });
export type UpdateInboxInput = z.output<typeof updateInboxSchema>;

export const inboxSchema = z.object({
  id: z.string().describe("The snippet's `webChatId`."),
  name: z.string(),
  agentId: z.string(),
  agentName: z.string(),
  isActive: z.boolean(),
  allowedOrigins: z.array(z.string()),
  allowsAnonymous: z.boolean(),
  needsOwnToken: z.boolean(),
  visitorRetentionDays: z.int().nullable(),
  showsCards: z.boolean(),
  greeting: z.string(),
  primaryColor: z.string().nullable(),
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type Inbox = z.output<typeof inboxSchema>;

export const listInboxesSchema = pageInputSchema.extend({
  search: searchSchema,
  agentId: idSchema.optional(),
  sort: z.enum(['name', 'createdAt']).default('name'),
  order: orderSchema.default('asc'),
});
export type ListInboxesInput = z.output<typeof listInboxesSchema>;

export const listInboxConversationsSchema = pageInputSchema.extend({ id: idSchema });

export const exposureSchema = z.object({
  results: z.array(
    z.object({
      toolId: z.string(),
      toolName: z.string(),
      name: z.string(),
      description: z.string(),
      readOnly: z.boolean().describe("By the server's own word."),
      destructive: z.boolean(),
      onlyFromCards: z.boolean(),
    }),
  ),
  unknown: z.array(referenceSchema).describe('Tools whose servers gave no catalog just now, and may later.'),
  notOffered: z.array(referenceSchema).describe('Tools that need a contact or a member.'),
});
export type Exposure = z.output<typeof exposureSchema>;
