import type { ConsoleHost } from '@/lib/api/console-host';
import { storedFormOf } from '@/lib/features/api-keys/key-holders';
import { newId } from '@/lib/platform/ids';
import { readSettings, type Environment } from '@/lib/platform/settings';
import type { RuntimeOptions } from '@/lib/server/create-runtime';
import { serve } from '@/lib/server/serve';
import { databaseFor, dropDatabaseFor } from './database';
import { HEADLESS_SETUP, restClient } from './rest-client';
import { scratchDirectory } from './scratch';

export type Instance = Awaited<ReturnType<typeof startInstance>>;

const noLookups: RuntimeOptions['network'] = {
  resolve: async (hostname) => (hostname === 'localhost' ? ['127.0.0.1'] : []),
};

/**
 * A whole Patchbay in this process, without the console's pages. It may reach loopback, and resolves no other
 * name. To restart one, pass its `dataDirectory` as PATCHBAY_DATA_DIR after `stop()`.
 */
export async function startInstance(environment: Environment = {}, network = noLookups) {
  const scratch = scratchDirectory();
  const logLines: string[] = [];
  const settings = readSettings({
    PORT: '0',
    PATCHBAY_DATA_DIR: scratch.path,
    PATCHBAY_INTERNAL_CIDRS: '127.0.0.0/8',
    ...HEADLESS_SETUP,
    ...(!('DATABASE_URL' in environment) &&
      (await databaseFor(environment.PATCHBAY_DATA_DIR ?? scratch.path))),
    ...environment,
  });
  let host!: ConsoleHost;
  const serving = await serve({
    settings,
    network,
    logTo: { write: (line) => void logLines.push(line) },
    async startConsole(given) {
      host = given;
      return async (_request, response) => void response.writeHead(404).end();
    },
  }).catch((error) => {
    scratch.remove();
    throw error;
  });
  const url = `http://127.0.0.1:${serving.port}`;
  const { runtime } = serving;

  return {
    url,
    runtime,
    host,
    logLines,
    setupUrl: serving.setupUrl,
    dataDirectory: settings.PATCHBAY_DATA_DIR,
    api: restClient(url),
    /** Another organization, and a client with its owner's key. */
    async addOrganization() {
      const organizationId = newId('org');
      const key = newId('secret');
      await runtime.db.organization.create({ data: { id: organizationId, name: 'Other' } });
      await runtime.db.apiKey.create({
        data: { id: newId('key'), organizationId, name: 'Other', role: 'owner', ...storedFormOf(key) },
      });
      return { organizationId, api: restClient(url, key) };
    },
    /** Stops serving and keeps the data. */
    stop: serving.close,
    async close() {
      await serving.close();
      scratch.remove();
      await dropDatabaseFor(scratch.path);
    },
  };
}
