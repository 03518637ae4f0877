import { z } from 'zod';
import {
  callResultSchema,
  idSchema,
  jsonObjectSchema,
  labelSchema,
  orderSchema,
  pageInputSchema,
  referenceSchema,
  searchSchema,
  timestampSchema,
} from '../schemas';

const toolStatusSchema = z.enum(['connected', 'unreachable', 'needs_authorization', 'inactive']);
const authSubjectSchema = z.enum(['shared', 'contact', 'member']);
const sessionModeSchema = z.enum(['reuse', 'per_call']);
const definitionPolicySchema = z.enum(['hold', 'follow']);
export const serverToolNamesSchema = z.array(z.string().min(1).max(512)).max(5000);

const mcpUrlSchema = z
  .string({ error: "Enter the server's URL." })
  .trim()
  .min(1, "Enter the server's URL.")
  .max(4096)
  .describe('A path segment `sse` or `transport=sse` selects the SSE transport.');

const rawHeaderSchema = z
  .union([z.record(z.string(), z.string()), z.string()], {
    error: 'Give a JSON object whose values are strings.',
  })
  .nullable()
  .describe('Write-only headers, as an object or its JSON text. A masked value keeps the stored one.');

const settingsShape = {
  displayName: labelSchema,
  mcpUrl: mcpUrlSchema,
  name: z.string().trim().max(64).nullable().describe('Prefix of the names that the model sees.'),
  description: z.string().trim().max(2000),
  prompt: z.string().trim().max(20_000).describe("Added to the agent's instructions."),
  toolType: z.literal('mcp'),
  rawMcpHeader: rawHeaderSchema,
  authSubject: authSubjectSchema.describe('Whose identity the server sees.'),
  mcpAllowedTools: serverToolNamesSchema
    .nullable()
    .describe('Names to enable. `[]` stores what the server lists now; `null` enables all, now and later.'),
  isActive: z.boolean(),
  sessionMode: sessionModeSchema,
  timeoutSeconds: z.int().min(1).max(600).describe('Seconds of silence after which a call times out.'),
  onDefinitionChange: definitionPolicySchema,
};

export const createToolSchema = z
  .object(settingsShape)
  .partial()
  .required({ displayName: true, mcpUrl: true });
export type CreateToolInput = z.output<typeof createToolSchema>;

export const updateToolSchema = z
  .object(settingsShape)
  .partial()
  .extend({
    id: idSchema,
    allowsAll: z
      .boolean()
      .optional()
      .describe('Not a setting. Sent back with an empty allowlist, it leaves that as it is.'),
  });
export type UpdateToolInput = z.output<typeof updateToolSchema>;

export const toolSchema = z.object({
  id: z.string(),
  displayName: z.string(),
  name: z.string().nullable(),
  description: z.string(),
  prompt: z.string(),
  toolType: z.literal('mcp'),
  mcpUrl: z.string().describe('Whole for admins; only its origin for other roles.'),
  rawMcpHeaderMasked: z.record(z.string(), z.string()),
  authSubject: authSubjectSchema,
  mcpAllowedTools: z.array(z.string()).nullable(),
  allowsAll: z
    .boolean()
    .describe('Whether the allowlist enables all that is not destructive, now and later.'),
  isActive: z.boolean(),
  sessionMode: sessionModeSchema,
  timeoutSeconds: z.int(),
  onDefinitionChange: definitionPolicySchema,
  transport: z.enum(['streamable_http', 'sse']),
  status: toolStatusSchema,
  registryId: z.string().nullable(),
  credentialCount: z.int().describe('Contacts that have a credential for it.'),
  grantCount: z.int(),
  hasCertificateException: z
    .boolean()
    .describe('The operator trusts an extra authority or certificate for it.'),
  isExample: z.boolean().describe('Whether this is the bundled order example.'),
  lastError: z.string().nullable(),
  serverToolCount: z.int(),
  enabledCount: z.int(),
  changedCount: z.int().describe('Enabled server tools whose definition changed since it was accepted.'),
  agents: z.array(referenceSchema).describe('The agents that use this tool.'),
  checkedAt: timestampSchema,
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type Tool = z.output<typeof toolSchema>;

export const listToolsSchema = pageInputSchema.extend({
  search: searchSchema,
  status: toolStatusSchema.optional(),
  sort: z.enum(['displayName', 'status', 'enabledCount', 'createdAt']).default('createdAt'),
  order: orderSchema.default('desc'),
});
export type ListToolsInput = z.output<typeof listToolsSchema>;

const definitionSchema = z.object({
  description: z.string(),
  inputSchema: jsonObjectSchema,
  annotations: jsonObjectSchema,
});

export const serverToolSchema = definitionSchema.extend({
  name: z.string(),
  title: z.string().nullable(),
  modelName: z.string(),
  enabled: z.boolean(),
  destructive: z.boolean(),
  asksByDefault: z.boolean().describe('It waits for approval unless the agent has its own `askFirst`.'),
  category: z.enum(['read', 'write']),
  isNew: z.boolean().describe('It appeared after the allowlist was last saved.'),
  changed: z.boolean().describe('Its definition differs from the accepted one.'),
  withheld: z.boolean().describe('It turned destructive, and cannot be called until that is accepted.'),
  accepted: definitionSchema.nullable().describe('The accepted definition, when `changed`.'),
  definitionHash: z.string(),
  hasCard: z.boolean(),
  visibility: z.array(z.enum(['model', 'app'])),
  tokenCost: z.int().describe("Estimated tokens that its definition adds to each of the model's requests."),
  skippedReason: z.string().nullable(),
});
export type ServerTool = z.output<typeof serverToolSchema>;

export const listServerToolsSchema = z.object({
  id: idSchema,
  contactId: idSchema.optional().describe('Lists as this contact. Takes the role `admin`.'),
});
export type ListServerToolsInput = z.output<typeof listServerToolsSchema>;

export const catalogSchema = z.object({ results: z.array(serverToolSchema), warnings: z.array(z.string()) });
export type Catalog = z.output<typeof catalogSchema>;

export const acceptDefinitionsSchema = z.object({
  id: idSchema,
  serverTools: z
    .array(z.object({ name: z.string(), definitionHash: z.string() }))
    .min(1)
    .max(5000)
    .describe('The hash makes sure that what is accepted is what was reviewed.'),
});
export type AcceptDefinitionsInput = z.output<typeof acceptDefinitionsSchema>;

export const validateToolSchema = z.object({
  mcpUrl: mcpUrlSchema,
  rawMcpHeader: rawHeaderSchema.optional(),
  authSubject: authSubjectSchema.optional(),
  toolId: idSchema.optional().describe('The tool whose stored values stand in for masked ones.'),
});
export type ValidateToolInput = z.output<typeof validateToolSchema>;

const VALIDATION_STEPS = ['resolve', 'tls', 'protocol', 'auth', 'catalog'] as const;
export const validationEventSchema = z.object({
  step: z.enum(VALIDATION_STEPS),
  state: z.enum(['running', 'passed', 'skipped', 'needs_authorization', 'failed']),
  detail: z.string().optional().describe('The address, TLS version or revision found, or why it failed.'),
  serverName: z.string().optional(),
  serverToolCount: z.int().optional(),
  destructiveCount: z.int().optional(),
});
export type ValidationEvent = z.output<typeof validationEventSchema>;

export const callToolSchema = z.object({
  id: idSchema,
  name: z.string().min(1).max(512).describe("The server's own name for the server tool."),
  arguments: jsonObjectSchema.default({}),
  contactId: idSchema.nullish().describe('Calls as this contact. Takes the role `admin`.'),
  conversationId: idSchema.nullish(),
});
export type CallToolInput = z.output<typeof callToolSchema>;

export const callAnswerSchema = z.object({
  result: callResultSchema,
  modelText: z.string().describe('What a model would be given.'),
  executionId: z.string(),
});
export type CallAnswer = z.output<typeof callAnswerSchema>;

export const previewHeadersSchema = z.object({
  id: idSchema,
  contactId: idSchema.optional().describe('Without one, the preview is for the caller.'),
  agentId: idSchema.optional(),
  authSubject: authSubjectSchema.optional().describe('In place of the stored one.'),
  rawMcpHeader: rawHeaderSchema.optional(),
});
export type PreviewHeadersInput = z.output<typeof previewHeadersSchema>;

export const headerPreviewSchema = z.object({
  verdict: z.enum(['ready', 'must_connect', 'not_offered']),
  headers: z.array(
    z.object({
      name: z.string(),
      value: z.string().describe('Masked, except for what variables put in.'),
      source: z.enum(['conversation', 'grant', 'tool', 'credential']),
      state: z.enum(['sent', 'overridden', 'left_out']),
      missingVariable: z.string().optional().describe('Why it is left out.'),
    }),
  ),
});
export type HeaderPreview = z.output<typeof headerPreviewSchema>;

export const importToolsSchema = z.object({ config: z.string().describe('The text of an `mcp.json`.') });
export const importResultSchema = z.object({
  name: z.string(),
  status: z.enum(['created', 'skipped', 'failed']),
  toolId: z.string().nullable(),
  reason: z.string().nullable(),
});
export type ImportResult = z.output<typeof importResultSchema>;
