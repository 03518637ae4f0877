import { z } from 'zod';
import { spanFields } from '../moments';
import { idSchema, pageInputSchema, searchSchema, timestampSchema } from '../schemas';

const auditDetailsSchema = z
  .object({
    name: z.string().optional().describe('What the target was called.'),
    fields: z.array(z.string()).optional().describe('The names of the fields given, never their values.'),
  })
  .catchall(z.unknown());

/** Never a secret, and never the value of a field that may hold one. */
export type AuditDetails = Record<string, string | number | boolean | string[] | null | undefined>;

export const auditEventSchema = z.object({
  id: z.string(),
  action: z.string(),
  actorId: z.string(),
  actorName: z.string(),
  targetId: z.string(),
  details: auditDetailsSchema,
  createdAt: timestampSchema,
});
export type AuditEvent = z.output<typeof auditEventSchema>;

export const listAuditEventsSchema = pageInputSchema.extend({
  search: searchSchema.describe("In the action, the actor's name, and the target's name and id."),
  action: z
    .string()
    .trim()
    .toLowerCase()
    .max(100)
    .optional()
    .describe('One action, such as `tool.created`, or all of a kind, such as `tool`.'),
  actorId: idSchema.optional(),
  targetId: idSchema.optional(),
  ...spanFields,
});
export type ListAuditEventsInput = z.output<typeof listAuditEventsSchema>;

export const auditChoicesSchema = z.object({
  actions: z.array(z.string()),
  actors: z.array(z.object({ id: z.string(), name: z.string() })),
});
export type AuditChoices = z.output<typeof auditChoicesSchema>;
