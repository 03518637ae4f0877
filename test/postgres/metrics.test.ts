import { expect, test } from 'vitest';
import { scrape } from '../monitoring/world';
import { gate, sharedInstance } from '../support/suite';

const TOKEN = 'scraper-token-0123456789abcdefghijklmn';
const instance = sharedInstance({ PATCHBAY_METRICS_TOKEN: TOKEN, PATCHBAY_DATABASE_CONNECTIONS: '2' });

test('a pool that has run out shows in the metrics, which need no connection themselves', async () => {
  const { db } = instance.runtime;
  const release = gate();
  const holding = [1, 2, 3].map(() => db.$transaction(() => release.opened));
  await expect
    .poll(() => scrape(instance, TOKEN), { timeout: 4000 })
    .toMatchObject({
      'patchbay_database_connections{pool="queries",state="used"}': 2,
      'patchbay_database_connections{pool="queries",state="idle"}': 0,
      'patchbay_database_connections_limit{pool="queries"}': 2,
      'patchbay_database_connections_limit{pool="log"}': 1,
      'patchbay_database_waiting{pool="queries"}': expect.toSatisfy((count) => count >= 1),
    });
  release.open();
  await Promise.all(holding);
});
