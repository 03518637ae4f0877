// Fills a stopped instance's database directly. Through the API, this much would take a quarter of an hour.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { startPatchbay } from './processes.mjs';
import { seedLog, toolOf } from './seed-log.mjs';
import { DAY_MS, idOf, insertInto, skewed, stored } from './seed-rows.mjs';
import { postgresStore, sqliteStore } from './seed-store.mjs';
import { seedTotals } from './seed-totals.mjs';

const SIZE = {
  executions: 1_000_000,
  contacts: 100_000,
  tools: 500,
  agents: 50,
  toolsPerAgent: 20,
  conversations: 100_000,
  auditEvents: 100_000,
};
/** @typedef {typeof SIZE} Size */

/** The tools for which every contact has a credential, and every other contact a grant. */
export const [CREDENTIAL_TOOL, GRANT_TOOL] = [idOf('tool', 0), idOf('tool', 1)];
const NAMES = ['Ada', 'Bruno', 'Chen', 'Dara', 'Emeka', 'Fumiko', 'Gita', 'Hugo', 'Ines', 'Jonas', 'Kofi'];
const ACTIONS = ['contact.created', 'credential.saved', 'contact.updated', 'tool.updated', 'agent.updated'];

/** @param {string} path Of a module of the product that imports no other. */
async function productModule(path) {
  const source = readFileSync(new URL(`../../lib/${path}.ts`, import.meta.url), 'utf8');
  const { code } = await transform(source, { loader: 'ts' });
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

/** @typedef {(rowId: string, column: string, value: string | object) => string} Seal */

/** @type {(store: import('./seed-store.mjs').Store, organizationId: string, seal: Seal, origin: string) => Promise<void>} */
async function seedObjects(store, organizationId, seal, origin) {
  /** @type {(table: string, count: number, rowAt: (serial: number, time: string) => object) => Promise<void>} */
  const fill = (table, count, rowAt) =>
    insertInto(store, table, count, (serial) => ({
      organizationId,
      ...rowAt(serial, stored(Date.now() - (1 - serial / count) * 365 * DAY_MS)),
    }));
  const [agentId, inboxId] = [idOf('agent', 0), idOf('inbox', 0)];
  const names = JSON.stringify(Array.from({ length: 20 }, (_, index) => `list_thing_${index}`));

  await fill('Tool', SIZE.tools, (serial, time) => ({
    id: idOf('tool', serial),
    displayName: `Tool ${serial}`,
    createdAt: time,
    updatedAt: time,
    sealedUrl: '',
    sealedHeaders: seal(idOf('tool', serial), 'sealedHeaders', { 'X-Key': 'secret' }),
    authSubject: serial < 2 ? 'contact' : 'shared',
    pinnedDefinitions: '[]',
    seenNames: names,
    status: serial % 50 === 49 ? 'unreachable' : 'connected',
    serverToolCount: 20,
    enabledCount: 20,
  }));
  await fill('Agent', SIZE.agents, (serial, time) => ({
    id: idOf('agent', serial),
    name: `Agent ${serial}`,
    slug: `agent-${serial}`,
    createdAt: time,
    updatedAt: time,
  }));
  await fill('AgentTool', SIZE.agents * SIZE.toolsPerAgent, (serial) => {
    const [agent, position] = [Math.floor(serial / SIZE.toolsPerAgent), serial % SIZE.toolsPerAgent];
    return { agentId: idOf('agent', agent), toolId: idOf('tool', toolOf(agent, position, SIZE)), position };
  });
  await fill('Inbox', 1, (_, time) => ({
    id: inboxId,
    name: 'Shop',
    agentId,
    allowedOrigins: '[]',
    createdAt: time,
    updatedAt: time,
  }));
  await fill('Contact', SIZE.contacts, (serial, time) => ({
    id: idOf('contact', serial),
    name: `${NAMES[serial % NAMES.length]} ${(serial * 7919) % SIZE.contacts}`,
    sourceId: serial % 10 === 9 ? null : `customer-${serial}`,
    email: `customer-${serial}@example.com`,
    metadata: '{"plan":"standard"}',
    createdAt: time,
    updatedAt: time,
  }));
  await fill('Credential', SIZE.contacts, (serial, time) => {
    const [contactId, toolId] = [idOf('contact', serial), CREDENTIAL_TOOL];
    const sealedHeaders = seal(`${contactId}/${toolId}`, 'sealedHeaders', {
      origin,
      headers: { 'X-Key': 'own' },
    });
    return { contactId, toolId, sealedHeaders, createdAt: time, updatedAt: time };
  });
  await fill('Grant', SIZE.contacts / 2, (serial, time) => {
    const [id, contactId] = [idOf('grant', serial), idOf('contact', serial * 2)];
    const held = { origin, authority: { server: { issuer: origin } }, tokens: { refreshToken: null } };
    return {
      id,
      toolId: GRANT_TOOL,
      holderId: contactId,
      contactId,
      createdAt: time,
      refreshedAt: time,
      sealedTokens: seal(id, 'sealedTokens', held),
      refusal: serial % 100 === 99 ? 'The provider refused to renew it.' : null,
    };
  });
  await fill('Conversation', SIZE.conversations, (serial, time) => ({
    id: idOf('conv', serial),
    agentId,
    inboxId,
    contactId: idOf('contact', serial),
    title: 'Where is my order?',
    createdAt: time,
    updatedAt: time,
  }));
  await fill('AuditEvent', SIZE.auditEvents, (serial, createdAt) => ({
    id: idOf('audit', serial),
    action: ACTIONS[skewed(ACTIONS.length)],
    createdAt,
    actorId: idOf('key', serial % 7),
    actorName: `Key ${serial % 7}`,
    targetId: idOf('contact', serial),
    targetName: NAMES[serial % NAMES.length],
    details: `{"name":"${NAMES[serial % NAMES.length]}"}`,
  }));
}

/**
 * Seeds the database that goes with the directory and the settings, unless an earlier run has, and points its
 * tools at this upstream.
 * @type {(dataDirectory: string, upstreamUrl: string, settings?: Record<string, string>) => Promise<void>}
 */
export async function seed(dataDirectory, upstreamUrl, settings = {}) {
  const { DATABASE_URL: url, PATCHBAY_SECRET: secret } = settings;
  await (await startPatchbay(dataDirectory, settings)).stop();
  const { Keyring } = await productModule('platform/keyring');
  const { latencyBucket } = await productModule('calls/rules/latency');
  const keyring = new Keyring(secret ?? readFileSync(join(dataDirectory, 'patchbay.key'), 'utf8').trim());
  /** @type {Seal} */
  const seal = (rowId, column, value) =>
    keyring.seal(typeof value === 'string' ? value : JSON.stringify(value), { rowId, column });

  const store = url ? await postgresStore(url) : sqliteStore(dataDirectory);
  if ((await store.query('SELECT 1 FROM "Execution" LIMIT 1')).length === 0) {
    const [{ id: organizationId }] = await store.query('SELECT id FROM "Organization"');
    // Indexes stay in place, so that their pages lie as scattered as they would after real use.
    await seedObjects(store, organizationId, seal, upstreamUrl);
    await seedLog(store, organizationId, SIZE);
    await seedTotals(store, latencyBucket);
  }
  for (const { id } of await store.query('SELECT id FROM "Tool"')) {
    const values = [seal(id, 'sealedUrl', `${upstreamUrl}/mcp`), stored(Date.now()), id];
    await store.query('UPDATE "Tool" SET "sealedUrl" = $1, "checkedAt" = $2 WHERE id = $3', values);
  }
  await store.commit();
}
