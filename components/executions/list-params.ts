import { createParser, parseAsString, parseAsStringLiteral } from 'nuqs/server';
import { listParams } from '@/lib/console/list-params';
import type { Execution, ExecutionFilters } from '@/lib/features/executions/schemas';

export const STATUSES = [
  'ok',
  'tool_error',
  'failed',
  'refused',
  'unknown',
  'input_required',
] as const satisfies Execution['status'][];
export const SOURCES = [
  'agent',
  'card',
  'playground',
  'api',
  'gateway',
] as const satisfies Execution['source'][];
export const POLL_MS = 3000;

export const parseAsMoment = createParser({
  parse: (text) => (/^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text)) ? text : null),
  serialize: String,
});

export const executionList = listParams({
  sorts: ['createdAt', 'durationMs'],
  filters: {
    toolId: parseAsString,
    agentId: parseAsString,
    contactId: parseAsString,
    conversationId: parseAsString,
    status: parseAsStringLiteral(STATUSES),
    source: parseAsStringLiteral(SOURCES),
    from: parseAsMoment,
    to: parseAsMoment,
  },
});

/** Whose executions a panel shows. */
export type RecentOf = Pick<ExecutionFilters, 'toolId' | 'contactId'>;

export function recentExecutionsInput(of: RecentOf = {}): RecentOf & { pageSize: number } {
  return { ...of, pageSize: 8 };
}
