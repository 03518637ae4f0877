import { Semaphore } from 'async-mutex';
import { isPatchbayError } from '@/lib/platform/errors';
import type { Scope } from '../scope';
import { parseUrl } from '../urls';
import { createTool } from './create';
import { readMcpJson, type ConfiguredServer } from './mcp-json';
import { toolUrls } from './read';
import type { ImportResult } from './schemas';

const IMPORTS_AT_ONCE = 10;

/** Each server is saved or refused on its own. Importing the same file again adds nothing. */
export async function importTools(scope: Scope, config: string): Promise<ImportResult[]> {
  const servers = readMcpJson(config);
  const existing = await toolUrls(scope);

  async function importOne(server: ConfiguredServer): Promise<ImportResult> {
    const { name } = server;
    if ('skipped' in server) return { name, status: 'skipped', toolId: null, reason: server.skipped };
    try {
      const url = parseUrl(server.url, 'config');
      const displayName = name.slice(0, 100) || url.hostname;
      const twin = existing.find((tool) => tool.displayName === displayName && tool.url.href === url.href);
      if (twin)
        return { name, status: 'skipped', toolId: twin.id, reason: 'A tool with this name and URL exists.' };
      const tool = await createTool(scope, {
        displayName,
        name: name.slice(0, 64) || null,
        mcpUrl: url.href,
        rawMcpHeader: server.headers,
      });
      return { name: name || displayName, status: 'created', toolId: tool.id, reason: server.caveat ?? null };
    } catch (error) {
      if (!isPatchbayError(error)) throw error;
      return { name, status: 'failed', toolId: null, reason: error.message };
    }
  }

  const slots = new Semaphore(IMPORTS_AT_ONCE);
  return Promise.all(servers.map((server) => slots.runExclusive(() => importOne(server))));
}
