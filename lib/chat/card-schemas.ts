import { z } from 'zod';
import { idSchema, jsonObjectSchema } from '@/lib/features/schemas';

export const cardAddressSchema = z.object({ id: idSchema, callId: idSchema });

export const cardSandboxSchema = z.object({
  path: z.string().describe('Of the page to show the card in. Its policy allows `allowedOrigins`.'),
  allowedOrigins: z.array(z.string()),
  hasToolMoved: z.boolean().describe('Then the card reaches no origin and no server, whatever is allowed.'),
});
export type CardSandbox = z.output<typeof cardSandboxSchema>;

export const cardCallSchema = cardAddressSchema.extend({
  name: z.string().min(1).max(512),
  arguments: jsonObjectSchema.default({}),
  userGesture: z.boolean().default(false).describe('Whether the user just clicked or typed in the card.'),
  approved: z.boolean().default(false).describe('Send again with true once the user has approved.'),
});

export const cardResourceSchema = cardAddressSchema.extend({ uri: z.string().startsWith('ui://').max(2048) });

export const cardContextSchema = cardAddressSchema.extend({
  content: z.array(z.looseObject({ type: z.string() })).optional(),
  structuredContent: jsonObjectSchema.optional(),
});
export type CardContextInput = z.output<typeof cardContextSchema>;
export type CardCallInput = z.output<typeof cardCallSchema>;
