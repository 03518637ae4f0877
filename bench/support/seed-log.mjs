// The execution log of a busy installation, and the totals that go with it.
import { DAY_MS, idOf, insertInto, random, skewed, stored } from './seed-rows.mjs';

/** Just inside the default retention, so that upkeep deletes nothing during a run. */
const LOG_DAYS = 88;
const VERBS = ['get', 'list', 'search', 'create', 'update', 'cancel'];
const NOUNS = ['order', 'invoice', 'customer', 'ticket', 'shipment', 'calendar_event', 'pull_request'];
const STATUSES = { ok: 0.92, tool_error: 0.96, failed: 0.985, refused: 0.999, unknown: 1 };
const SOURCES = { gateway: 0.5, agent: 0.85, api: 0.97, card: 0.995, playground: 1 };
const INPUT = JSON.stringify({ query: 'x'.repeat(80) });
const OUTPUT = JSON.stringify({ content: [{ type: 'text', text: 'x'.repeat(400) }] });

/** @param {Record<string, number>} upTo Each choice with the share of it and all before it. */
function oneOf(upTo) {
  const drawn = random();
  return Object.keys(upTo).find((choice) => drawn < Number(upTo[choice]));
}

/** @type {(sqlite: import('better-sqlite3').Database, organizationId: string, size: import('./seed.mjs').Size) => void} */
export function seedLog(sqlite, organizationId, size) {
  const start = Date.now() - LOG_DAYS * DAY_MS;
  insertInto(sqlite, 'Execution', size.executions, (serial) => {
    const [status, source] = [oneOf(STATUSES), oneOf(SOURCES)];
    const agent = skewed(size.agents);
    const tool = toolOf(agent, skewed(size.toolsPerAgent), size);
    const verb = skewed(VERBS.length);
    const conversation = source === 'agent' ? skewed(size.conversations) : null;
    const contact = conversation ?? (random() < 0.4 ? skewed(size.contacts) : null);
    return {
      id: idOf('exec', serial),
      organizationId,
      toolId: idOf('tool', tool),
      toolName: `Tool ${tool}`,
      serverToolName: `${VERBS[verb]}_${NOUNS[(tool + skewed(3)) % NOUNS.length]}`,
      agentId: source === 'api' ? null : idOf('agent', agent),
      contactId: contact === null ? null : idOf('contact', contact),
      conversationId: conversation === null ? null : idOf('conv', conversation),
      actorId: idOf('key', 0),
      source,
      status,
      category: verb < 3 ? 'read' : 'write',
      input: INPUT,
      output: status === 'ok' || status === 'tool_error' ? OUTPUT : null,
      error: status === 'ok' ? null : 'The server did not answer in time.',
      inputCut: 0,
      outputCut: 0,
      durationMs: Math.round(10 * 2 ** (4 * (random() + random() + random() ** 4))),
      retryCount: 0,
      credits: Number(status === 'ok'),
      createdAt: stored(start + (serial / size.executions) * LOG_DAYS * DAY_MS),
    };
  });
}

/**
 * Every agent has the same three favourites, and other tools of its own.
 * @type {(agent: number, position: number, size: import('./seed.mjs').Size) => number}
 */
export const toolOf = (agent, position, { tools, agents }) =>
  position < 3 ? position : 3 + ((agent * Math.ceil(tools / agents) + position) % (tools - 3));

/**
 * Totals outlive the log, so those of the log are repeated back to a full year.
 * @type {(sqlite: import('better-sqlite3').Database, latencyBucket: (ms: number) => number) => void}
 */
export function seedTotals(sqlite, latencyBucket) {
  const amounts = "sum(category = 'read') AS r, sum(category = 'write') AS w, sum(credits) AS c";
  const day = 'substr(createdAt, 1, 10) AS day';
  const shifts = [4, 3, 2, 1, 0].map((times) => `('-${times * (LOG_DAYS + 1)} days')`).join(', ');
  /** @type {(table: string, columns: string, totals: string) => string} */
  const repeated = (table, columns, totals) => `
    WITH shifts(shift) AS (VALUES ${shifts}), totals AS MATERIALIZED (${totals})
    INSERT INTO ${table} SELECT organizationId, ${columns} FROM shifts CROSS JOIN totals
    WHERE date(day, shift) > date('now', '-366 days');`;
  sqlite.function('bucket', latencyBucket).exec(`
    ${repeated(
      'UsageTotal (organizationId, day, toolId, agentId, reads, writes, credits)',
      'date(day, shift), toolId, agent, r, w, c',
      `SELECT organizationId, ${day}, toolId, coalesce(agentId, '') AS agent, ${amounts}
       FROM Execution WHERE status = 'ok' GROUP BY 2, 3, 4`,
    )}
    ${repeated(
      'ContactUsageTotal (organizationId, day, contactId, reads, writes, credits)',
      'date(day, shift), contactId, r, w, c',
      `SELECT organizationId, ${day}, contactId, ${amounts}
       FROM Execution WHERE status = 'ok' AND contactId IS NOT NULL GROUP BY 2, 3`,
    )}
    INSERT INTO CallTotal (organizationId, hour, status, withinMs, calls)
    SELECT organizationId, substr(createdAt, 1, 13), status, bucket(durationMs), count(*)
    FROM Execution GROUP BY 2, 3, 4;
    INSERT INTO LedgerEntry (id, organizationId, kind, amount, createdAt)
    SELECT 'ledger_' || day, organizationId, 'usage', -sum(credits), day || 'T23:00:00.000+00:00'
    FROM UsageTotal GROUP BY day`);
}
