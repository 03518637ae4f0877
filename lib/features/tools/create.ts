import { newId } from '@/lib/platform/ids';
import { getOrganization } from '../members/organization';
import type { Scope } from '../scope';
import { allowlistColumns, isEmptySnapshot, withAllowlist } from './allowlist';
import { healthAfter } from './health';
import { checkBeforeSaving, connectionOf, listingIn } from './inspect';
import { getTool } from './read';
import type { CreateToolInput, Tool } from './schemas';
import { plainColumns, sealEndpoint } from './store';

export async function createTool(scope: Scope, input: CreateToolInput): Promise<Tool> {
  const { runtime, organizationId } = scope;
  const connection = await connectionOf(scope, input);
  const checked = await checkBeforeSaving(connection);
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
    ...sealEndpoint(runtime.keyring, id, connection),
    seenNames: [],
    ...allowlistColumns(policy, listingIn(checked)),
    allowsNone: isEmptySnapshot(policy, listingIn(checked)),
    ...healthAfter(checked, policy),
  };
  await scope.commit(id, (tx) => tx.tool.create({ data, select: { id: true } }));
  return getTool(scope, id);
}
