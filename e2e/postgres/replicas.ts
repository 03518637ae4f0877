import { expect } from '@playwright/test';
import { startReplicaCommands } from '../../test/support/cluster';

type Replica = Awaited<ReturnType<typeof startReplicaCommands>>['replicas'][number];

/** Stands in for one command, so that a story is played unchanged against replicas behind a round-robin balancer. */
export async function serveFromReplicas(
  count: number,
  environment: Record<string, string>,
  provide: (patchbay: Replica) => Promise<void>,
) {
  const { url, replicas, counts, close } = await startReplicaCommands(count, environment);
  const output = () => replicas.map((replica) => replica.output()).join('');
  await provide({ ...replicas[0], url, output });
  await close();
  expect(counts.size, 'replicas that were sent requests').toBe(count);
}
