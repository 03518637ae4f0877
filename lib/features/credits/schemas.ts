import { z } from 'zod';
import { spanFields } from '../moments';
import { pageInputSchema, timestampSchema } from '../schemas';

/** The largest integer that every supported database stores. */
export const MAX_CREDITS = 2 ** 31 - 1;

const wholeNumber = (least: number): z.ZodInt =>
  z
    .int({ error: `Give a whole number from ${least} to ${MAX_CREDITS.toLocaleString('en')}.` })
    .min(least)
    .max(MAX_CREDITS);

const noteSchema = z
  .string()
  .trim()
  .max(200, 'Use at most 200 characters.')
  .optional()
  .describe("Kept in the ledger, where the organization's admins see it.");

export const creditsSchema = z.object({
  enforced: z.boolean().describe('Whether calls are charged, and refused when the balance cannot pay.'),
  balance: wholeNumber(0),
  readPrice: wholeNumber(0).describe('Credits for one successful read.'),
  writePrice: wholeNumber(0).describe('Credits for one successful write.'),
});
export type Credits = z.output<typeof creditsSchema>;

export const updateCreditsSchema = creditsSchema.partial().extend({ note: noteSchema });
export type UpdateCreditsInput = z.output<typeof updateCreditsSchema>;

export const topUpSchema = z.object({ amount: wholeNumber(1), note: noteSchema });
export type TopUpInput = z.output<typeof topUpSchema>;

const ledgerKindSchema = z.enum(['top_up', 'adjustment', 'usage']);

export const ledgerEntrySchema = z.object({
  id: z.string(),
  kind: ledgerKindSchema.describe('All the calls of one day in UTC share one `usage` entry.'),
  amount: z.int().describe('Negative when it lowered the balance. All amounts add up to the balance.'),
  note: z.string(),
  actorName: z.string().nullable(),
  createdAt: timestampSchema,
});
export type LedgerEntry = z.output<typeof ledgerEntrySchema>;

export const toppedUpSchema = ledgerEntrySchema.extend({ balance: z.int().describe('With this top-up.') });
export type ToppedUp = z.output<typeof toppedUpSchema>;

export const listLedgerSchema = pageInputSchema.extend({ kind: ledgerKindSchema.optional(), ...spanFields });
export type ListLedgerInput = z.output<typeof listLedgerSchema>;

export const outlookSchema = z.object({
  level: z
    .enum(['enough', 'low', 'exhausted'])
    .describe('`exhausted` when the balance cannot pay for a read or a write, `low` under 7 days.'),
  daysLeft: z.int().nullable().describe('At the pace of the last 7 days. Null when nothing is being spent.'),
});
export type Outlook = z.output<typeof outlookSchema>;
