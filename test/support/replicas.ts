import { afterAll, beforeAll } from 'vitest';
import { startCluster } from './cluster';
import { startInstance } from './instance';

export type Replicas = Awaited<ReturnType<typeof startReplicas>>;

/** Replicas in this process. See `startCluster`. */
export function startReplicas(count = 2, environment: Record<string, string> = {}) {
  return startCluster((settings) => startInstance(settings), count, environment);
}

/** Two for a whole test file. The fields are there once the tests run. */
export function sharedReplicas(environment: Record<string, string> = {}): Replicas {
  const cluster = {} as Replicas;
  beforeAll(async () => void Object.assign(cluster, await startReplicas(2, environment)));
  afterAll(() => cluster.close());
  return cluster;
}
