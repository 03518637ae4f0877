import { z } from 'zod';
import { idSchema, orderSchema, pageInputSchema } from '../schemas';
import { DEFAULT_DAYS, MAX_DAYS } from './days';

const daySchema = z
  .string()
  .trim()
  .pipe(z.iso.date({ error: 'Give a date such as 2026-03-01. Usage is kept by the day, in UTC.' }))
  .refine((day) => day >= '2000', 'Give a date in the year 2000 or later.');

const rangeSchema = z.object({
  from: daySchema
    .optional()
    .describe(`The first day, in UTC. A range has ${DEFAULT_DAYS} days by default, and at most ${MAX_DAYS}.`),
  to: daySchema.optional().describe('The last day, in UTC. Today by default.'),
});
export type RangeInput = z.output<typeof rangeSchema>;

export const usageFiltersSchema = rangeSchema.extend({
  toolId: idSchema.optional(),
  agentId: idSchema.optional(),
});
export type UsageFilters = z.output<typeof usageFiltersSchema>;

const rankingSchema = pageInputSchema.extend({
  sort: z.enum(['calls', 'reads', 'writes', 'credits']).default('calls'),
  order: orderSchema.default('desc'),
});

export const listSharesSchema = rankingSchema.extend(usageFiltersSchema.shape);
export type ListSharesInput = z.output<typeof listSharesSchema>;

export const listContactSharesSchema = rankingSchema.extend({
  ...rangeSchema.shape,
  contactId: idSchema.optional(),
});
export type ListContactSharesInput = z.output<typeof listContactSharesSchema>;

const amountsSchema = z.object({
  calls: z.int().describe('Successful calls: the reads and the writes.'),
  reads: z.int(),
  writes: z.int(),
  credits: z.int().describe('What they were charged.'),
});
export type Amounts = z.output<typeof amountsSchema>;

export const usageSchema = amountsSchema.extend({
  from: z.iso.date(),
  to: z.iso.date(),
  days: z
    .array(amountsSchema.extend({ day: z.iso.date() }))
    .describe('Every day of the range, oldest first.'),
});
export type Usage = z.output<typeof usageSchema>;

export const shareSchema = amountsSchema.extend({
  id: z.string().nullable().describe('Of the tool, agent or contact. Null for the calls without an agent.'),
  name: z
    .string()
    .nullable()
    .describe('A deleted tool or agent keeps its last name. An erased contact has none.'),
  deleted: z.boolean(),
});
export type Share = z.output<typeof shareSchema>;
