import { databaseFor, dropDatabaseFor } from './database';
import { startPatchbay } from './process';
import { HEADLESS_SETUP, restClient } from './rest-client';
import { scratchDirectory } from './scratch';

/** The real command on a data directory of its own. It may reach 127.0.0.1. */
export async function startInstallation(environment: Record<string, string>) {
  const scratch = scratchDirectory();
  const running = await startPatchbay({
    PATCHBAY_DATA_DIR: scratch.path,
    PATCHBAY_INTERNAL_CIDRS: '127.0.0.1',
    ...HEADLESS_SETUP,
    ...(await databaseFor(scratch.path)),
    ...environment,
  });
  return {
    ...running,
    api: restClient(running.url),
    async close() {
      await running.stop('SIGKILL');
      scratch.remove();
      await dropDatabaseFor(scratch.path);
    },
  };
}
