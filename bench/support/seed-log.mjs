// The execution log of a busy installation.
import { DAY_MS, idOf, insertInto, random, skewed, stored } from './seed-rows.mjs';

/** Just inside the default retention, so that upkeep deletes nothing during a run. */
export const LOG_DAYS = 88;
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

/** @type {(store: import('./seed-store.mjs').Store, organizationId: string, size: import('./seed.mjs').Size) => Promise<void>} */
export function seedLog(store, organizationId, size) {
  const start = Date.now() - LOG_DAYS * DAY_MS;
  return insertInto(store, 'Execution', size.executions, (serial) => {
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
