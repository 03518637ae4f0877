// Every page and every REST list, found from the app's folders and from OpenAPI, with the queries to try on each.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { DAY_MS, idOf } from './support/seed-rows.mjs';
import { CREDENTIAL_TOOL, GRANT_TOOL } from './support/seed.mjs';

/** @typedef {Record<string, string>} Query */
/** @typedef {{name: string, in: string, required?: boolean, schema: {enum?: string[]}}} Parameter */

/** @param {number} days */
const ago = (days) => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);

/** For each filter, the value that most rows have, and then a rare one. */
const VALUES = /** @type {Record<string, string[]>} */ ({
  toolId: [idOf('tool', 0), idOf('tool', 300)],
  agentId: [idOf('agent', 0), idOf('agent', 49)],
  contactId: [idOf('contact', 0), idOf('contact', 90_000)],
  conversationId: [idOf('conv', 0), idOf('conv', 90_000)],
  actorId: [idOf('key', 0)],
  targetId: [idOf('contact', 0)],
  sourceId: ['customer-5'],
  action: ['contact', 'agent.updated'],
  search: ['e', 'cancel_order', 'nothing-has-this'],
  from: [ago(364), ago(60), ago(6)],
  withTraces: ['true'],
  to: [ago(1)],
  status: ['ok', 'unknown'],
  source: ['gateway', 'playground'],
});
const NOT_FILTERS = ['page', 'pageSize', 'sort', 'order'];
/** These stream, or ask another server. */
const NOT_READS = /\/(export|events|content|trace|plan|catalog|server-tools|anonymous-access)$|\{callId\}/;

/** The pages that take the query of a REST list, with what else they need to show it. */
const PAGES_OF = /** @type {Record<string, string>} */ ({
  '/audit-events': '/settings/audit-trail?',
  '/overview/activity': '/?',
  '/usage/tools': '/usage?tab=tools&',
  '/usage/agents': '/usage?tab=agents&',
  '/usage/contacts': '/usage?tab=contacts&',
  '/credits/ledger': '/usage?tab=ledger&',
  ...Object.fromEntries(['/executions', '/contacts', '/tools', '/agents'].map((path) => [path, `${path}?`])),
});

/** @type {(parameters: Parameter[]) => Query[]} No filter, each value of each, each pair, and all together. */
function queriesOf(parameters) {
  const filters = parameters
    .filter(({ name }) => !NOT_FILTERS.includes(name))
    .map(({ name, schema: { enum: choices } }) => {
      const known = VALUES[name]?.filter((value) => choices?.includes(value) ?? true);
      const values = known?.length ? known : choices;
      assert.ok(values, `The benchmark has no value for the filter ${name}.`);
      return values.map((value) => ({ [name]: value }));
    });
  const common = filters.map(([first]) => ({ ...first }));
  const pairs = common.flatMap((one, index) =>
    common.slice(index + 1).map((other) => ({ ...one, ...other })),
  );
  const all = [
    Object.assign({}, ...common),
    Object.assign({}, ...common.filter((filter) => !Object.keys(filter).join().endsWith('Id'))),
  ];
  const sorts = parameters.find(({ name }) => name === 'sort')?.schema.enum?.map((sort) => ({ sort }));
  // Without a filter, every sort. With one, two of them in turn.
  return [{}, ...filters.flat(), ...pairs, ...all].flatMap((query, index) =>
    (sorts ?? [{}])
      .filter((_, place, { length }) => index === 0 || (index + place) % length < 2)
      .map((sort) => ({ ...query, ...sort })),
  );
}

/** @type {(path: string, own: Record<string, string[]>) => string[]} Nothing, for an object of which none was seeded. */
function withIds(path, own) {
  const [, kind = '', rest = ''] = /^\/([\w-]+)\/[{[]id[}\]]([^{]*)$/.exec(path) ?? [];
  if (!/[{[]/.test(path)) return [path];
  const ids = /** @type {Record<string, string[]>} */ ({
    tools: [CREDENTIAL_TOOL, GRANT_TOOL],
    contacts: [idOf('contact', 0)],
    agents: [idOf('agent', 0)],
    inboxes: [idOf('inbox', 0)],
    executions: [idOf('exec', 0)],
    conversations: [idOf('conv', 0)],
    ...own,
  })[kind];
  assert.ok(ids || !rest, `The benchmark has no id for ${path}.`);
  return (ids ?? []).map((id) => `/${kind}/${id}${rest}`);
}

/**
 * @param {import('./support/setup.mjs').Patchbay} patchbay
 * @returns {Promise<{reads: {path: string, page: string | undefined, queries: Query[]}[], pages: string[]}>}
 */
export async function findRequests({ api }) {
  const own = {
    organizations: [(await api('/organization')).id],
    members: [(await api('/members')).results[0].id],
  };
  /** @type {Record<string, {get?: {parameters?: Parameter[]}}>} */
  const paths = (await api('/openapi.json')).paths;
  const reads = Object.entries(paths).flatMap(([template, { get }]) => {
    const parameters = get?.parameters?.filter((parameter) => parameter.in === 'query') ?? [];
    if (!get || NOT_READS.test(template) || parameters.some(({ required }) => required)) return [];
    const queries = queriesOf(parameters);
    return withIds(template, own).map((path) => ({ path, page: PAGES_OF[path], queries }));
  });
  const pages = readdirSync(new URL('../app/(console)', import.meta.url), { recursive: true })
    .map((file) => `/${String(file)}`)
    .filter((file) => file.endsWith('/page.tsx'))
    .flatMap((file) => withIds(file.replace('/page.tsx', '') || '/', own));
  return { reads, pages };
}
