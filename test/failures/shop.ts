import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { addGateway } from '../gateway/world';
import { databaseFor, dropDatabaseFor } from '../support/database';
import { startPatchbay } from '../support/process';
import { HEADLESS_SETUP, restClient, type RestClient } from '../support/rest-client';
import { scratchDirectory } from '../support/scratch';
import { addFixture } from '../support/suite';

export type Shop = Awaited<ReturnType<typeof openShop>>;

export const PRICES = { get_order: 1, create_order: 5 };

/** The real command, which is killed after the test. */
export async function startCommand(settings: Record<string, string>, command?: string[]) {
  const running = await startPatchbay(
    { PATCHBAY_INTERNAL_CIDRS: '127.0.0.1', ...HEADLESS_SETUP, ...settings },
    command,
  );
  onTestFinished(async () => {
    await running.stop('SIGKILL');
  });
  const url = running.url.replace('localhost', '127.0.0.1');
  return { ...running, url, api: restClient(url) };
}

/** The settings for empty storage: in the suite's database, or in the PostgreSQL server given. */
export async function emptyStorage(serverUrl?: string) {
  const scratch = scratchDirectory();
  onTestFinished(async () => {
    scratch.remove();
    if (!serverUrl) await dropDatabaseFor(scratch.path);
  });
  return { PATCHBAY_DATA_DIR: scratch.path, ...(await databaseFor(scratch.path, serverUrl)) };
}

/** A server that counts how often each numbered call ran, as a tool and behind the gateway, with credits enforced. */
export async function openShop(home: { api: RestClient; url: string }, balance = 1_000_000) {
  const runs = new Map<number, number>();
  async function run({ n }: { n: number }) {
    runs.set(n, (runs.get(n) ?? 0) + 1);
    // So that a failure finds some calls at the server.
    await sleep(n % 20);
    return `done ${n}`;
  }
  const { tool } = await addFixture(
    home,
    Object.keys(PRICES).map((name) => ({ name, run })),
  );
  const { agent, authorization, names } = await addGateway(home, [tool.id]);
  const listed = await names();
  const credits = { enforced: true, balance, readPrice: PRICES.get_order, writePrice: PRICES.create_order };
  await home.api.patch('/credits', credits);
  return {
    runs,
    toolId: tool.id as string,
    gateway: {
      path: `/mcp/${agent.slug}`,
      authorization,
      nameOf: (name: string) => listed.find((each) => each.endsWith(name)),
    },
  };
}
