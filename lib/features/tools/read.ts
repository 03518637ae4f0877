import { maskHeaders } from '@/lib/calls/rules/headers';
import { transportOf } from '@/lib/mcp/transport-kind';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { matching, pageWindow, type Rows } from '../paging';
import { matchEntry } from '../registry/match';
import { loadRegistry } from '../registry/store';
import type { Scope } from '../scope';
import { urlFor } from '../urls';
import { isExampleUrl } from './example-server';
import type { ListToolsInput, Tool } from './schemas';
import { enabledNames, namesIn, openEndpoint } from './store';

const SHOWN = {
  omit: { pinnedDefinitions: true, seenNames: true },
  include: { agentTools: { select: { agent: { select: { id: true, name: true } } } } },
} satisfies Prisma.ToolDefaultArgs;

type Row = Prisma.ToolGetPayload<typeof SHOWN>;

async function present(scope: Scope, rows: Row[]): Promise<Tool[]> {
  const { db, longReads, keyring } = scope.runtime;
  const where = { toolId: { in: rows.map(({ id }) => id) } };
  const [registry, ...counts] = await Promise.all([
    loadRegistry(db, keyring, scope.organizationId),
    longReads.credential.groupBy({ by: 'toolId', where, _count: true }),
    longReads.grant.groupBy({ by: 'toolId', where, _count: true }),
  ]);
  return rows.map((row) => {
    const [credentialCount = 0, grantCount = 0] = counts.map(
      (groups) => groups.find(({ toolId }) => toolId === row.id)?._count,
    );
    return { ...settingsOf(scope, row, registry), credentialCount, grantCount };
  });
}

function settingsOf(
  { runtime, actor }: Scope,
  row: Row,
  registry: { id: string; url: URL }[],
): Omit<Tool, 'credentialCount' | 'grantCount'> {
  const { url, headers } = openEndpoint(runtime.keyring, row);
  return {
    id: row.id,
    displayName: row.displayName,
    name: row.name,
    description: row.description,
    prompt: row.prompt,
    toolType: 'mcp',
    mcpUrl: urlFor(actor, url),
    rawMcpHeaderMasked: maskHeaders(headers),
    authSubject: row.authSubject,
    mcpAllowedTools: namesIn(row.allowedTools),
    allowsAll: enabledNames(row) === null,
    isActive: row.isActive,
    sessionMode: row.sessionMode,
    timeoutSeconds: row.timeoutSeconds,
    onDefinitionChange: row.onDefinitionChange,
    transport: transportOf(url),
    status: row.isActive ? row.status : 'inactive',
    registryId: matchEntry(registry, url)?.id ?? null,
    hasCertificateException: runtime.http.hasException(url, row.id),
    isExample: isExampleUrl(url),
    lastError: row.lastError,
    serverToolCount: row.serverToolCount,
    enabledCount: row.enabledCount,
    changedCount: row.changedCount,
    agents: row.agentTools.map(({ agent }) => agent),
    checkedAt: row.checkedAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

export async function getTool(scope: Scope, id: string): Promise<Tool> {
  const [tool] = await present(
    scope,
    await scope.runtime.db.tool.findMany({ where: { id, organizationId: scope.organizationId }, ...SHOWN }),
  );
  if (!tool) throw notFound('tool');
  return tool;
}

export async function listTools(scope: Scope, input: ListToolsInput): Promise<Rows<Tool>> {
  const { search, status, sort, order } = input;
  const where = {
    organizationId: scope.organizationId,
    ...matching(search, 'displayName', 'name', 'description'),
    ...(status && (status === 'inactive' ? { isActive: false } : { isActive: true, status })),
  };
  const orderBy = [...(sort === 'status' ? [{ isActive: order }] : []), { [sort]: order }, { id: order }];
  const rows = await scope.runtime.db.tool.findMany({ where, orderBy, ...pageWindow(input), ...SHOWN });
  return {
    count: await scope.runtime.db.tool.count({ where }),
    results: await present(scope, rows),
  };
}

/** The id and URL of each of the organization's tools. URLs are sealed, so no query can match them. */
export async function toolUrls({
  runtime,
  organizationId,
}: Scope): Promise<{ id: string; displayName: string; url: URL }[]> {
  const rows = await runtime.db.tool.findMany({
    where: { organizationId },
    select: { id: true, displayName: true, sealedUrl: true, sealedHeaders: true },
    orderBy: { id: 'asc' },
  });
  return rows.map((row) => ({
    id: row.id,
    displayName: row.displayName,
    url: openEndpoint(runtime.keyring, row).url,
  }));
}
