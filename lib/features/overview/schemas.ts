import { z } from 'zod';
import { outlookSchema } from '../credits/schemas';
import { referenceSchema, timestampSchema } from '../schemas';

const troubleSchema = z.object({
  kind: z.enum(['unreachable', 'needs_authorization', 'expired_grants', 'changed']),
  tool: referenceSchema,
  count: z.int().describe('How many grants have expired, or definitions have changed. Otherwise 0.'),
  error: z.string().nullable().describe('Why the server is unreachable.'),
});
export type Trouble = z.output<typeof troubleSchema>;

export const overviewSchema = z.object({
  done: z
    .object({ example: z.boolean(), model: z.boolean(), server: z.boolean(), chat: z.boolean() })
    .describe('The steps of the first-run checklist.'),
  troubles: z.array(troubleSchema).describe('Of active tools, the gravest first.'),
  credits: outlookSchema,
});
export type Overview = z.output<typeof overviewSchema>;

export const activityInputSchema = z.object({
  period: z.enum(['24h', '7d', '30d']).default('24h').describe('In steps of an hour, six hours or a day.'),
});
export type Period = z.output<typeof activityInputSchema>['period'];

const latencySchema = z.int().nullable().describe('Estimated from a histogram of the calls that were sent.');

const figuresSchema = z.object({
  calls: z.int().describe('Every call that has ended, refused ones too.'),
  toolErrors: z.int(),
  failed: z.int().describe('With those whose outcome is unknown.'),
  refused: z.int(),
  medianMs: latencySchema,
  p95Ms: latencySchema,
});
export type Figures = z.output<typeof figuresSchema>;

export const activitySchema = figuresSchema.extend({
  stepHours: z.int(),
  steps: z
    .array(figuresSchema.extend({ start: timestampSchema }))
    .describe('Oldest first. The last is running.'),
});
export type Activity = z.output<typeof activitySchema>;
