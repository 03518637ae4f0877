import { ORGANIZATION } from '@/lib/calls/identity';
import { definitionHash } from '@/lib/calls/rules/definitions';
import { assignModelNames } from '@/lib/calls/rules/names';
import { asksByDefault, categoryOf, isDestructive } from '@/lib/calls/rules/words';
import type { CatalogEntry, ToolCatalog, ToolTarget } from '@/lib/calls/types';
import { estimateTokens } from '@/lib/chat/results/tokens';
import { schemaProblem } from '@/lib/chat/schema/convert';
import { referenceProblems } from '@/lib/chat/schema/growth';
import type { ServerToolDefinition } from '@/lib/mcp/types';
import { fieldError } from '@/lib/platform/errors';
import { askerOf, auditActingAs } from '../contacts/asker';
import type { Scope } from '../scope';
import { refreshCatalog } from './health';
import { getTool } from './read';
import type { AcceptDefinitionsInput, Catalog, ListServerToolsInput, ServerTool, Tool } from './schemas';
import { namesIn, pinsColumn, pinsIn } from './store';

function shown({
  description = '',
  inputSchema,
  annotations = {},
}: ServerToolDefinition): NonNullable<ServerTool['accepted']> {
  return { description, inputSchema, annotations };
}

function present(
  entry: CatalogEntry,
  target: ToolTarget,
  problem: string | undefined,
): Omit<ServerTool, 'modelName' | 'isNew'> {
  const { name, listed, enabled, destructive, changed, withheld, visibility } = entry;
  const pin = changed ? target.pins.get(name) : undefined;
  const isReadOnly = listed.annotations?.readOnlyHint;
  return {
    name,
    title: listed.title ?? listed.annotations?.title ?? null,
    ...shown(listed),
    enabled,
    destructive,
    asksByDefault: asksByDefault(entry),
    category: isReadOnly === undefined ? categoryOf(name) : isReadOnly ? 'read' : 'write',
    changed,
    withheld,
    accepted: pin ? shown(pin) : null,
    definitionHash: definitionHash(listed),
    hasCard: entry.cardUri !== null,
    visibility,
    tokenCost: estimateTokens(JSON.stringify([name, listed.description, listed.inputSchema])),
    skippedReason: problem ?? schemaProblem(entry.definition.inputSchema),
  };
}

function presentMalformed({ name, reason }: { name: string; reason: string }): ReturnType<typeof present> {
  return {
    name,
    title: null,
    description: '',
    inputSchema: {},
    annotations: {},
    enabled: false,
    destructive: isDestructive({ name }),
    asksByDefault: isDestructive({ name }),
    category: categoryOf(name),
    changed: false,
    withheld: false,
    accepted: null,
    definitionHash: '',
    hasCard: false,
    visibility: [],
    tokenCost: 0,
    skippedReason: reason,
  };
}

/** A contact's or a member's catalog is only shown. What is stored and pinned comes from the organization's. */
async function catalogFor(
  scope: Scope,
  target: ToolTarget,
  contactId: string | undefined,
): Promise<ToolCatalog> {
  const { runtime, actor } = scope;
  const isConnectedMember =
    target.authSubject === 'member' && actor.memberId && (await runtime.grants.find(target, actor.memberId));
  if (!contactId && !isConnectedMember) return refreshCatalog(runtime, target);
  const asker = await askerOf(scope, contactId);
  await auditActingAs(scope, asker, 'contact.catalog_listed');
  return runtime.calls.catalog(target, asker, { fresh: true });
}

export async function listServerTools(
  scope: Scope,
  { id, contactId }: ListServerToolsInput,
): Promise<Catalog> {
  const { runtime, organizationId } = scope;
  const target = await runtime.targets.require(organizationId, id);
  const { entries, malformed, warnings } = await catalogFor(scope, target, contactId);
  const { seenNames } = await runtime.db.tool.findUniqueOrThrow({
    where: { id },
    select: { seenNames: true },
  });
  const seen = new Set(namesIn(seenNames));

  const serverTools = [
    ...[...entries.values()].map((entry) =>
      present(entry, target, referenceProblems(entries).get(entry.name)),
    ),
    ...malformed.map(presentMalformed),
  ];
  const modelNames = assignModelNames(
    serverTools.map(({ name }) => ({ toolId: id, toolName: target.name, serverToolName: name })),
    'default',
  );
  const results = serverTools.map((serverTool, index) => ({
    ...serverTool,
    modelName: modelNames[index] ?? '',
    isNew: seen.size > 0 && !seen.has(serverTool.name),
  }));
  return { results, warnings };
}

export async function acceptDefinitions(
  scope: Scope,
  { id, serverTools }: AcceptDefinitionsInput,
): Promise<Tool> {
  const { runtime, organizationId } = scope;
  const { entries } = await runtime.calls.catalog(
    await runtime.targets.require(organizationId, id),
    ORGANIZATION,
    { fresh: true },
  );
  const reviewed = serverTools.map(({ name, definitionHash: reviewedHash }) => {
    const entry = entries.get(name);
    if (entry && definitionHash(entry.listed) === reviewedHash) return entry;
    throw fieldError(
      'serverTools',
      `The server no longer lists "${name}" as it was reviewed. Refresh and review it again.`,
      'CONFLICT',
    );
  });

  await scope.commit(id, async (tx) => {
    const row = await tx.tool.findUniqueOrThrow({ where: { id } });
    const pins = pinsIn(row.pinnedDefinitions);
    for (const { name, listed } of reviewed) if (pins.has(name)) pins.set(name, listed);
    const data = {
      pinnedDefinitions: pinsColumn(pins),
      changedCount: [...entries.values()].filter((entry) => entry.changed && !reviewed.includes(entry))
        .length,
      enabledCount: [...entries.values()].filter(
        (entry) => entry.enabled && (!entry.withheld || reviewed.includes(entry)),
      ).length,
      updatedAt: new Date(),
    };
    await tx.tool.update({ where: { id }, data, select: { id: true } });
  });
  runtime.changes.emit('tool', id);
  return getTool(scope, id);
}
