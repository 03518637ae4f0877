import { z } from 'zod';

export const idSchema = z.string().trim().min(1).max(100);
export const byIdSchema = z.object({ id: idSchema });
export const timestampSchema = z.iso.datetime();
export const labelSchema = z
  .string({ error: 'Enter a name.' })
  .trim()
  .min(1, 'Enter a name.')
  .max(100, 'Use at most 100 characters.');

export const pageInputSchema = z.object({
  page: z.int().min(1).max(1_000_000).default(1),
  pageSize: z.int().min(1).max(100).default(25),
});
export type PageInput = z.output<typeof pageInputSchema>;

export const searchSchema = z.string().trim().max(200).optional();
export const orderSchema = z.enum(['asc', 'desc']);

export interface Page<Row> {
  count: number;
  next: string | null;
  previous: string | null;
  results: Row[];
}

export function pageOf<Row>(row: z.ZodType<Row, Row>): z.ZodType<Page<Row>, Page<Row>> {
  return z.object({
    count: z.int().describe('Rows on all pages.'),
    next: z.string().nullable().describe('The URL of the next page.'),
    previous: z.string().nullable().describe('The URL of the previous page.'),
    results: z.array(row),
  });
}

export const jsonObjectSchema = z.record(z.string(), z.unknown());

/** An MCP `CallToolResult`, as the server sent it. */
export const callResultSchema = z.looseObject({
  content: z.array(z.looseObject({ type: z.string() })),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().optional(),
  _meta: jsonObjectSchema.optional(),
});

export const referenceSchema = z.object({ id: z.string(), name: z.string() });
