import { isDeepStrictEqual } from 'node:util';
import { judgeListing } from '@/lib/calls/rules/allowlist';
import type { AllowPolicy, ToolTarget } from '@/lib/calls/types';
import type { Endpoint } from '@/lib/mcp/transport';
import { fieldError, isPatchbayError, notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { getOrganization } from '../members/organization';
import type { Scope } from '../scope';
import { parseUrl } from '../urls';
import { allowlistColumns, listingOf, withAllowlist } from './allowlist';
import { resolveHeaders, type GivenHeaders } from './headers';
import { failedHealth, healthOf } from './health';
import { checkBeforeSaving } from './inspect';
import { getTool } from './read';
import type { CreateToolInput, Tool, UpdateToolInput } from './schemas';
import { sealEndpoint } from './store';

type Checked = Awaited<ReturnType<typeof checkBeforeSaving>>;
type PlainSettings = Pick<
  UpdateToolInput,
  | 'displayName'
  | 'name'
  | 'description'
  | 'prompt'
  | 'isActive'
  | 'sessionMode'
  | 'timeoutSeconds'
  | 'onDefinitionChange'
>;

export function endpointOf(
  input: { mcpUrl?: string; rawMcpHeader?: GivenHeaders },
  stored?: Endpoint,
): Endpoint {
  const url = input.mcpUrl === undefined && stored ? stored.url : parseUrl(input.mcpUrl ?? '', 'mcpUrl');
  return { url, headers: resolveHeaders(input.rawMcpHeader, url, stored) };
}

function plainColumns(input: PlainSettings): PlainSettings {
  const {
    displayName,
    name,
    description,
    prompt,
    isActive,
    sessionMode,
    timeoutSeconds,
    onDefinitionChange,
  } = input;
  return {
    displayName,
    name: name === '' ? null : name,
    description,
    prompt,
    isActive,
    sessionMode,
    timeoutSeconds,
    onDefinitionChange,
  };
}

const listingIn = (checked: Checked | undefined) =>
  checked?.status === 'connected' ? checked.listing : undefined;

function healthAfter(checked: Checked, policy: AllowPolicy): ReturnType<typeof healthOf> {
  return checked.status === 'connected'
    ? healthOf(judgeListing(checked.listing, policy))
    : failedHealth(checked.status, checked.reason);
}

export async function createTool(scope: Scope, input: CreateToolInput): Promise<Tool> {
  const { runtime, organizationId } = scope;
  const endpoint = endpointOf(input);
  const checked = await checkBeforeSaving(runtime.http, endpoint, input.timeoutSeconds);
  const { holdDestructiveTools } = await getOrganization(scope);
  const { mcpAllowedTools = [] } = input;
  const blank = {
    allowedTools: null,
    pins: new Map(),
    onDefinitionChange: 'hold',
    holdDestructiveTools,
  } as const;
  const policy = withAllowlist(blank, mcpAllowedTools, listingIn(checked));

  const id = newId('tool');
  const data = {
    id,
    organizationId,
    ...plainColumns(input),
    displayName: input.displayName,
    ...sealEndpoint(runtime.keyring, id, endpoint),
    seenNames: [],
    ...allowlistColumns(policy, listingIn(checked)),
    ...healthAfter(checked, policy),
  };
  await scope.commit(id, (tx) => tx.tool.create({ data, select: { id: true } }));
  return getTool(scope, id);
}

export async function updateTool(scope: Scope, input: UpdateToolInput): Promise<Tool> {
  const { runtime, organizationId } = scope;
  const { id } = input;
  const stored = await runtime.targets.require(organizationId, id);
  const endpoint = endpointOf(input, stored);
  const isReconnected =
    endpoint.url.href !== stored.url.href || !isDeepStrictEqual(endpoint.headers, stored.headers);
  // A tool that was saved while it awaited authorization fills its allowlist when it first connects.
  const awaitsFirstListing =
    isReconnected && (await getTool(scope, id)).serverToolCount === 0 && stored.allowedTools?.size === 0;
  const given =
    input.mcpAllowedTools === undefined && awaitsFirstListing
      ? []
      : changedAllowlist(input.mcpAllowedTools, stored);

  let checked: Checked | undefined;
  if (isReconnected)
    checked = await checkBeforeSaving(runtime.http, endpoint, input.timeoutSeconds ?? stored.timeoutSeconds);
  else if (given !== undefined) checked = await listForAllowlist(scope, stored, given);
  const policy = given === undefined ? stored : withAllowlist(stored, given, listingIn(checked));

  const data = {
    ...plainColumns(input),
    ...(isReconnected && sealEndpoint(runtime.keyring, id, endpoint)),
    ...(given !== undefined && {
      ...allowlistColumns(policy, listingIn(checked)),
      enabledCount: policy.allowedTools?.size,
    }),
    ...(checked && healthAfter(checked, policy)),
    updatedAt: new Date(),
  };
  await scope.commit(id, (tx) => tx.tool.update({ where: { id }, data, select: { id: true } }));
  runtime.changes.emit('tool', id);
  if (isReconnected || input.isActive === false || input.sessionMode === 'per_call')
    runtime.upstreams.disconnect(id);
  return getTool(scope, id);
}

/** Undefined when nothing would change, so that sending a whole tool back needs no connection. */
function changedAllowlist(
  given: string[] | null | undefined,
  stored: ToolTarget,
): string[] | null | undefined {
  if (given === undefined || given?.length === 0) return given;
  return isDeepStrictEqual(given && new Set(given), stored.allowedTools) ? undefined : given;
}

/** Enabling needs the definitions to pin. Disabling must work even while the server is down. */
async function listForAllowlist(
  scope: Scope,
  stored: ToolTarget,
  given: string[] | null,
): Promise<Checked | undefined> {
  try {
    return {
      status: 'connected',
      listing: listingOf(await scope.runtime.calls.catalog(stored, { fresh: true })),
    };
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    if ((await getTool(scope, stored.id)).status === 'needs_authorization') return undefined;
    if (given?.length && given.every((name) => stored.allowedTools?.has(name))) return undefined;
    const message = `Enabling server tools needs the server's catalog, which could not be read. ${error.message}`;
    throw fieldError('mcpAllowedTools', message, 'CONNECTION_FAILED');
  }
}

export async function deleteTool({ runtime, organizationId, commit }: Scope, id: string): Promise<void> {
  await commit(id, async (tx) => {
    await tx.agent.updateMany({
      where: { organizationId, tools: { some: { toolId: id } } },
      data: { version: { increment: 1 } },
    });
    const { count } = await tx.tool.deleteMany({ where: { id, organizationId } });
    if (count === 0) throw notFound('tool');
  });
  runtime.changes.emit('tool', id);
  runtime.upstreams.disconnect(id);
}
