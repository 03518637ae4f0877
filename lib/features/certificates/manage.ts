import { X509Certificate } from 'node:crypto';
import type { CertificateException as ExceptionRow, Prisma } from '@/lib/platform/database/generated/client';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { trustedName } from '@/lib/platform/http/trust';
import { newId } from '@/lib/platform/ids';
import { pageWindow, type Rows } from '../paging';
import type { Runtime } from '../runtime';
import type { PageInput } from '../schemas';
import type { Describe, Scope } from '../scope';
import { openEndpoint } from '../tools/store';
import { applyCertificateExceptions } from './apply';
import { describeCertificate, parseCertificate, parseHostname } from './parse';
import type { CertificateException, CreateExceptionInput, ToolHost } from './schemas';

type LocatedTool = ToolHost & { organizationId: string; isSecure: boolean };

/** Of every organization. URLs are sealed, so the database cannot search by host. */
async function locateTools(
  { db, keyring }: Runtime,
  where: Prisma.ToolWhereInput = {},
): Promise<LocatedTool[]> {
  const rows = await db.tool.findMany({
    where,
    select: { id: true, displayName: true, sealedUrl: true, sealedHeaders: true, organization: true },
    orderBy: [{ organizationId: 'asc' }, { displayName: 'asc' }, { id: 'asc' }],
  });
  return rows.map(({ organization, ...row }) => {
    const { url } = openEndpoint(keyring, row);
    return {
      id: row.id,
      name: row.displayName,
      organizationId: organization.id,
      organizationName: organization.name,
      hostname: trustedName(url),
      isSecure: url.protocol === 'https:',
    };
  });
}

export async function listSecureTools({ runtime }: Scope): Promise<ToolHost[]> {
  return (await locateTools(runtime)).filter(({ isSecure }) => isSecure);
}

function present(row: ExceptionRow, tools: ToolHost[]): CertificateException {
  const { id, hostname, trust, note } = row;
  return {
    id,
    hostname,
    tool: tools.find((tool) => tool.id === row.toolId) ?? null,
    trust,
    note,
    ...describeCertificate(new X509Certificate(row.certificate)),
    createdAt: row.createdAt.toISOString(),
  };
}

/** An exception for a tool is in the trail of that tool's organization. */
function auditOf(row: ExceptionRow, [tool]: LocatedTool[]): ReturnType<Describe<ExceptionRow>> {
  const { hostname: name, trust, fingerprint } = present(row, []);
  return { organizationId: tool?.organizationId, name, toolId: tool?.id, trust, fingerprint };
}

export async function listExceptions(
  { runtime }: Scope,
  input: PageInput,
): Promise<Rows<CertificateException>> {
  const { certificateException } = runtime.db;
  const rows = await certificateException.findMany({ orderBy: { id: 'desc' }, ...pageWindow(input) });
  const tools = await locateTools(runtime, { certificateExceptions: { some: {} } });
  return { count: await certificateException.count(), results: rows.map((row) => present(row, tools)) };
}

function checkedCertificate({ certificate: pasted, trust }: CreateExceptionInput): string {
  const certificate = parseCertificate(pasted);
  const { isExpired, isAuthority, expiresAt } = describeCertificate(certificate);
  if (isExpired) {
    throw fieldError('certificate', `This certificate expired on ${expiresAt.slice(0, 10)}. Renew it first.`);
  }
  if (trust === 'authority' && !isAuthority) {
    throw fieldError('trust', "This is a server's certificate, not a CA's. Pin it, or paste that of its CA.");
  }
  return certificate.toString();
}

async function placeOf(
  runtime: Runtime,
  { hostname, toolId }: CreateExceptionInput,
): Promise<{ hostname: string; tools: LocatedTool[] }> {
  if (!toolId) return { hostname: parseHostname(hostname ?? ''), tools: [] };
  if (hostname) throw fieldError('hostname', 'Give a host name or a tool, not both.');
  const [tool] = await locateTools(runtime, { id: toolId });
  if (!tool) throw fieldError('toolId', 'There is no such tool.', 'NOT_FOUND');
  if (!tool.isSecure)
    throw fieldError('toolId', 'This tool does not use https://, so it has no certificate.');
  return { hostname: tool.hostname, tools: [tool] };
}

export async function createException(
  { runtime, commit }: Scope,
  input: CreateExceptionInput,
): Promise<CertificateException> {
  const { hostname, tools } = await placeOf(runtime, input);
  const id = newId('cert');
  const where = {
    hostname,
    toolId: input.toolId ?? null,
    trust: input.trust,
    certificate: checkedCertificate(input),
  };
  const row = await commit(
    id,
    async (tx) => {
      if (await tx.certificateException.count({ where })) {
        throw fieldError('certificate', 'This exception exists already.', 'CONFLICT');
      }
      return tx.certificateException.create({ data: { id, note: input.note, ...where } });
    },
    (created) => auditOf(created, tools),
  );
  await enforce(runtime, row);
  return present(row, tools);
}

export async function deleteException({ runtime, commit }: Scope, id: string): Promise<void> {
  const tools = await locateTools(runtime, { certificateExceptions: { some: { id } } });
  const row = await commit(
    id,
    async (tx) => {
      if (await tx.certificateException.count({ where: { id } }))
        return tx.certificateException.delete({ where: { id } });
      throw new PatchbayError('NOT_FOUND', 'There is no such certificate exception.');
    },
    (deleted) => auditOf(deleted, tools),
  );
  await enforce(runtime, row);
}

/** The tools concerned start afresh, so that no session or catalog outlives the trust that it was got under. */
async function enforce(runtime: Runtime, { hostname, toolId }: ExceptionRow): Promise<void> {
  runtime.changes.emit('certificateException');
  await applyCertificateExceptions(runtime);
  for (const tool of await locateTools(runtime, { id: toolId ?? undefined })) {
    if (tool.hostname === hostname) runtime.changes.emit('toolSessions', tool.id);
  }
}
