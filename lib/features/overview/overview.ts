import type { Tool } from '@/lib/platform/database/generated/client';
import { creditOutlook } from '../credits/outlook';
import type { Scope } from '../scope';
import { isExampleUrl } from '../tools/example-server';
import { openEndpoint } from '../tools/store';
import type { Overview, Trouble } from './schemas';

const BY_GRAVITY: Trouble['kind'][] = ['unreachable', 'needs_authorization', 'expired_grants', 'changed'];

function troublesOf(tool: Omit<Tool, 'pinnedDefinitions' | 'seenNames'>, expiredGrants: number): Trouble[] {
  const about = { tool: { id: tool.id, name: tool.displayName }, count: 0, error: null };
  const isShared = tool.authSubject === 'shared';
  const troubles: (Trouble | false)[] = [
    tool.status === 'unreachable' && { ...about, kind: 'unreachable', error: tool.lastError },
    // When each person connects for themselves, a server that refuses strangers is working as it should.
    isShared &&
      (tool.status === 'needs_authorization' || expiredGrants > 0) && {
        ...about,
        kind: 'needs_authorization',
      },
    !isShared && expiredGrants > 0 && { ...about, kind: 'expired_grants', count: expiredGrants },
    tool.changedCount > 0 && { ...about, kind: 'changed', count: tool.changedCount },
  ];
  return troubles.filter((trouble) => trouble !== false);
}

export async function getOverview(scope: Scope): Promise<Overview> {
  const { db, longReads, keyring } = scope.runtime;
  const where = { organizationId: scope.organizationId };
  const tools = await db.tool.findMany({
    where,
    omit: { pinnedDefinitions: true, seenNames: true },
    orderBy: [{ displayName: 'asc' }, { id: 'asc' }],
  });
  const [expired, model, conversation, credits] = await Promise.all([
    longReads.grant.groupBy({
      by: 'toolId',
      // A comparison, unlike "is not null", lets the index skip the grants that are in order.
      where: { ...where, toolId: { in: tools.map(({ id }) => id) }, refusal: { gt: '' } },
      _count: true,
    }),
    db.model.findFirst({ where, select: { id: true } }),
    longReads.conversation.findFirst({ where, select: { id: true } }),
    creditOutlook(scope),
  ]);
  const areExamples = tools.map((tool) => isExampleUrl(openEndpoint(keyring, tool).url));
  return {
    done: {
      example: areExamples.includes(true),
      model: model !== null,
      server: areExamples.includes(false),
      chat: conversation !== null,
    },
    troubles: tools
      .filter(({ isActive }) => isActive)
      .flatMap((tool) => troublesOf(tool, expired.find(({ toolId }) => toolId === tool.id)?._count ?? 0))
      .toSorted((a, b) => BY_GRAVITY.indexOf(a.kind) - BY_GRAVITY.indexOf(b.kind)),
    credits,
  };
}
