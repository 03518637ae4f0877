import { once } from 'node:events';
import { startBalancer } from './balancer';
import { databaseFor, dropDatabaseFor, IS_POSTGRES } from './database';
import { listenOnLoopback } from './loopback';
import { startPatchbay } from './process';
import { HEADLESS_SETUP, restClient } from './rest-client';
import { scratchDirectory } from './scratch';

type Settings = Record<string, string>;

/**
 * Replicas that start at once on an empty database, each with a disk of its own, behind a round-robin balancer
 * at `url`. Each replica's own `url` and `api` reach it alone.
 */
export async function startCluster<Replica extends { url: string; close: () => Promise<unknown> }>(
  start: (settings: Settings) => Promise<Replica>,
  count: number,
  environment: Settings,
) {
  if (!IS_POSTGRES) throw new Error('Replicas need PostgreSQL. Run `npm run test:postgres`.');
  const scratch = scratchDirectory();
  const balancer = await startBalancer();
  const database = await databaseFor(scratch.path);
  const replicas: Replica[] = [];

  async function add(more: Settings = {}) {
    const replica = await start({ ...database, PATCHBAY_URL: balancer.url, ...environment, ...more });
    replicas.push(replica);
    balancer.targets.push(replica.url);
    return replica;
  }

  await Promise.all(Array.from({ length: count }, () => add()));
  return {
    url: balancer.url,
    api: restClient(balancer.url),
    databaseUrl: database.DATABASE_URL!,
    replicas: replicas as [Replica, Replica, ...Replica[]],
    /** How many requests the balancer sent to each replica's `url`. */
    counts: balancer.counts,
    /** Starts one more, with these settings laid over the others'. */
    add,
    /** The balancer sends it nothing more. */
    takeOut: ({ url }: Replica) => void balancer.targets.splice(balancer.targets.indexOf(url), 1),
    async close() {
      await balancer.close();
      await Promise.all(replicas.map((replica) => replica.close()));
      await dropDatabaseFor(scratch.path);
      scratch.remove();
    },
  };
}

/** The command prints only its public address, so its own port is chosen for it. */
async function startCommand(settings: Settings) {
  const probe = await listenOnLoopback(() => {});
  await once(probe.server.close(), 'close');
  const scratch = scratchDirectory();
  const running = await startPatchbay({
    PORT: String(probe.port),
    PATCHBAY_DATA_DIR: scratch.path,
    ...settings,
  });
  return {
    ...running,
    url: probe.origin,
    api: restClient(probe.origin),
    dataDirectory: scratch.path,
    async close() {
      await running.stop('SIGKILL');
      scratch.remove();
    },
  };
}

/** Replicas as real commands, each with its `child`. By default they are set up headlessly and may reach loopback. */
export function startReplicaCommands(
  count = 2,
  environment: Settings = { ...HEADLESS_SETUP, PATCHBAY_INTERNAL_CIDRS: '127.0.0.0/8' },
) {
  return startCluster(startCommand, count, environment);
}
