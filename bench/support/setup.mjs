import { randomUUID } from 'node:crypto';
import { perSecond } from './measure.mjs';

/** @typedef {Awaited<ReturnType<typeof import('./processes.mjs').startPatchbay>>} Patchbay */
/** @typedef {Awaited<ReturnType<typeof import('./processes.mjs').startUpstream>>} Upstream */

/**
 * A tool with a key of its own, so that there is something to redact.
 * @type {(patchbay: Patchbay, mcpUrl: string, settings?: object) => Promise<{id: string}>}
 */
export function addTool({ api }, mcpUrl, settings) {
  return api('/tools', {
    displayName: 'Bench',
    mcpUrl,
    rawMcpHeader: { 'X-Api-Key': randomUUID() },
    ...settings,
  });
}

/** @type {(patchbay: Patchbay, tools: {id: string}[], settings?: object) => Promise<{id: string, load: import('./driver.mjs').Load}>} */
export async function addAgent({ api, url, headers, pid }, tools, settings) {
  const slug = randomUUID();
  const { id } = await api('/agents', {
    name: 'Bench',
    slug,
    tools: tools.map((tool) => ({ toolId: tool.id })),
    ...settings,
  });
  return { id, load: { url: `${url}/mcp/${slug}`, headers, pid } };
}

/** @type {(patchbay: Patchbay, tool: {id: string}, count: number) => Promise<{sourceId: string, contactId: string}[]>} */
export async function addContacts({ api }, tool, count) {
  /** @type {{sourceId: string, contactId: string}[]} */
  const contacts = [];
  await perSecond(async () => {
    const sourceId = randomUUID();
    const mcpCredentials = [{ toolId: tool.id, headers: { Authorization: `Bearer ${randomUUID()}` } }];
    contacts.push({
      sourceId,
      contactId: (await api('/setup-contact-credentials', { sourceId, mcpCredentials })).contactId,
    });
  }, count);
  return contacts;
}
