import { z } from 'zod';
import { idSchema, referenceSchema, timestampSchema } from '../schemas';

const trustSchema = z
  .enum(['authority', 'pinned'])
  .describe('`authority` trusts what this CA issued for the host; `pinned` trusts this one certificate.');
const pemSchema = z
  .string()
  .max(65_536, 'That is too long for a certificate.')
  .describe('One certificate, as PEM.');

export const inspectCertificateSchema = z.object({ certificate: pemSchema });

export const certificateSchema = z.object({
  subject: z.string(),
  issuer: z.string(),
  fingerprint: z.string().describe('SHA-256.'),
  isAuthority: z.boolean(),
  isExpired: z.boolean(),
  expiresAt: timestampSchema,
});
export type Certificate = z.output<typeof certificateSchema>;

export const createExceptionSchema = z.object({
  hostname: z
    .string()
    .trim()
    .max(2000)
    .optional()
    .describe('For every request to this host. Not with `toolId`.'),
  toolId: idSchema.optional().describe('For this tool alone, at the host that it has now.'),
  trust: trustSchema,
  certificate: pemSchema,
  note: z.string().trim().max(200, 'Use at most 200 characters.').default(''),
});
export type CreateExceptionInput = z.output<typeof createExceptionSchema>;

export const toolHostSchema = referenceSchema.extend({
  organizationName: z.string(),
  hostname: z.string().describe('Where the tool is now.'),
});
export type ToolHost = z.output<typeof toolHostSchema>;

export const exceptionSchema = certificateSchema.extend({
  id: z.string(),
  hostname: z.string(),
  tool: toolHostSchema.nullable(),
  trust: trustSchema,
  note: z.string(),
  createdAt: timestampSchema,
});
export type CertificateException = z.output<typeof exceptionSchema>;
