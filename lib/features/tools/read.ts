import { maskHeaders } from '@/lib/calls/rules/headers';
import { transportOf } from '@/lib/mcp/transport-kind';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { matching, pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import { urlFor } from '../urls';
import { EXAMPLE_URL } from './example-server';
import type { ListToolsInput, Tool } from './schemas';
import { namesIn, openEndpoint } from './store';

const SHOWN = {
  omit: { pinnedDefinitions: true, seenNames: true },
  include: { agentTools: { select: { agent: { select: { id: true, name: true } } } } },
} satisfies Prisma.ToolDefaultArgs;

function present({ runtime, actor }: Scope, row: Prisma.ToolGetPayload<typeof SHOWN>): Tool {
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
    authSubject: 'shared',
    mcpAllowedTools: namesIn(row.allowedTools),
    isActive: row.isActive,
    sessionMode: row.sessionMode,
    timeoutSeconds: row.timeoutSeconds,
    onDefinitionChange: row.onDefinitionChange,
    transport: transportOf(url),
    status: row.isActive ? row.status : 'inactive',
    registryId: null,
    isExample: url.origin === EXAMPLE_URL.origin,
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
  const row = await scope.runtime.db.tool.findFirst({
    where: { id, organizationId: scope.organizationId },
    ...SHOWN,
  });
  if (!row) throw notFound('tool');
  return present(scope, row);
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
    results: rows.map((row) => present(scope, row)),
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
  });
  return rows.map((row) => ({
    id: row.id,
    displayName: row.displayName,
    url: openEndpoint(runtime.keyring, row).url,
  }));
}
