import { expect, test } from 'vitest';
import { connectPostgres } from '@/lib/platform/database/operator/postgres';
import { migrate } from '@/lib/platform/database/postgres/migrate';
import { newPlace } from '../operator/place';
import { queryPostgres } from '../support/database';
import { closedAfterTest } from '../support/suite';

test("a migration waits for a backup's snapshot, and an ordinary start does not", async () => {
  const place = await newPlace('postgres');
  const url = place.settings.DATABASE_URL!;
  const snapshot = closedAfterTest(await connectPostgres(url, 'read'));
  const migrating = migrate(url);
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
  await expect.poll(() => queryPostgres(url, waiting), { timeout: 30_000 }).toHaveLength(1);
  expect(await place.refusal(['backup', place.path('backup')])).toMatch(/is being upgraded/);
  await snapshot.close();
  await migrating;

  closedAfterTest(await connectPostgres(url, 'read'));
  expect((await fetch(`${closedAfterTest(await place.start()).url}/healthz`)).status).toBe(200);
}, 120_000);
