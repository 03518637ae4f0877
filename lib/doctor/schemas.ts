import { z } from 'zod';
import { idSchema, jsonObjectSchema } from '@/lib/features/schemas';

export const diagnoseSchema = z.object({
  url: z.string().trim().min(1, "Enter the server's URL.").max(4096).optional(),
  headers: z
    .union([z.record(z.string(), z.string()), z.string()], {
      error: 'Give a JSON object whose values are strings.',
    })
    .nullish()
    .describe('As `rawMcpHeader` of a tool. Those with a `{{variable}}` are not sent.'),
  authSubject: z.enum(['shared', 'contact', 'member']).optional(),
  toolId: idSchema
    .optional()
    .describe(
      'A stored tool. Beside `url`, `headers` or `authSubject`, it supplies what those leave out or mask.',
    ),
  contactId: idSchema.nullish().describe('Examines the stored tool as this contact. Takes the role `admin`.'),
  call: z
    .object({ name: z.string().min(1).max(512), arguments: jsonObjectSchema.default({}) })
    .optional()
    .describe('A server tool to really call, once, for the checks of results. Without it none is called.'),
});
export type DiagnoseInput = z.output<typeof diagnoseSchema>;

const areaSchema = z.enum(['connection', 'oauth', 'server_tools', 'cards']);
export type Area = z.output<typeof areaSchema>;
export const AREAS = areaSchema.options;

const levelSchema = z.enum(['failure', 'warning']);
const valuesSchema = z.record(z.string(), z.union([z.string(), z.number()]));

const findingSchema = z.object({
  area: areaSchema,
  check: z.string().describe('The id of the check.'),
  problem: z.string().describe('What the check found. With `check` and `values`, it gives the wording.'),
  level: levelSchema.describe(
    'A failure stops the server, a server tool or a card from working in Patchbay.',
  ),
  subject: z.string().nullable().describe('The server tool or card that it is about.'),
  evidence: z.string(),
  detail: z.string().nullable().describe("The server's own words, or the error that Patchbay met."),
  fix: z.string(),
  values: valuesSchema,
});
export type Finding = z.output<typeof findingSchema>;

const checkSchema = z.object({
  area: areaSchema,
  id: z.string(),
  title: z.string(),
  status: z.enum(['passed', 'skipped', ...levelSchema.options]),
  note: z.string().nullable().describe('What a passed check saw, or why one was skipped.'),
  reason: z.string().nullable().describe('The id of why it was skipped.'),
  values: valuesSchema,
  omitted: z.int().describe('Its findings past the first 50, which are counted but not listed.'),
});
export type CheckResult = z.output<typeof checkSchema>;

const exchangeSchema = z.object({
  method: z.string(),
  url: z.string(),
  asked: z.string().nullable().describe('The MCP method.'),
  status: z.int().nullable(),
  reply: z.string().nullable(),
});
export type Exchange = z.output<typeof exchangeSchema>;

export const reportSchema = z.object({
  ok: z.boolean().describe('Whether there is no failure.'),
  origin: z.string(),
  serverName: z.string().nullable(),
  counts: z.object({ failures: z.int(), warnings: z.int(), passed: z.int(), skipped: z.int() }),
  findings: z.array(findingSchema),
  checks: z.array(checkSchema),
  discovery: z.array(exchangeSchema).describe('Each request of OAuth discovery, with its reply. For admins.'),
  serverTools: z
    .array(z.object({ name: z.string(), inputSchema: jsonObjectSchema, mayWrite: z.boolean() }))
    .describe('What `call` can name.'),
});
export type Report = z.output<typeof reportSchema>;
