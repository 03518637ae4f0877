import { expect, onTestFinished, test } from 'vitest';
import { databaseFor, dropDatabaseFor, queryPostgres } from '../support/database';
import { startInstance } from '../support/instance';
import { scratchDirectory } from '../support/scratch';
import { addFixture, closedAfterTest } from '../support/suite';

async function emptyDatabase() {
  const scratch = scratchDirectory();
  onTestFinished(async () => {
    scratch.remove();
    await dropDatabaseFor(scratch.path);
  });
  const settings = await databaseFor(scratch.path);
  return { settings, url: settings.DATABASE_URL };
}

test('replicas that start together on an empty database migrate and set it up once', async () => {
  const { settings, url } = await emptyDatabase();
  const replicas = await Promise.all([1, 2, 3].map(() => startInstance(settings).then(closedAfterTest)));
  for (const { api } of replicas) expect((await api.get('/tools')).status).toBe(200);
  expect(await queryPostgres(url, 'SELECT id FROM "Organization"')).toHaveLength(1);
});

test('a database from a newer release is refused, and so is another secret', async () => {
  const { settings, url } = await emptyDatabase();
  await (await startInstance(settings)).close();
  await expect(startInstance({ ...settings, PATCHBAY_SECRET: 'x'.repeat(32) })).rejects.toThrow(
    /PATCHBAY_SECRET is not the secret/,
  );
  await expect(startInstance({ ...settings, PATCHBAY_SECRET: '' })).rejects.toThrow(
    /PATCHBAY_SECRET is needed/,
  );
  await queryPostgres(url, "INSERT INTO _migrations VALUES ('9999_next.sql')");
  await expect(startInstance(settings)).rejects.toThrow(/newer release.*9999_next/);
});

test('a URL that opens nothing stops the start with the cause, and without its password', async () => {
  const { settings, url } = await emptyDatabase();
  const failure = (change: Partial<URL>) =>
    startInstance({ ...settings, DATABASE_URL: Object.assign(new URL(url), change).href }).catch(String);
  expect(await failure({ pathname: '/absent' })).toMatch(/DATABASE_URL.*"absent" does not exist/);
  const refused = await failure({ password: 'mistyped' });
  expect(refused).toMatch(/DATABASE_URL.*password authentication failed/);
  expect(refused).not.toContain('mistyped');
});

test("another program's tables are left alone", async () => {
  const { settings, url } = await emptyDatabase();
  await queryPostgres(url, 'CREATE TABLE "User" (id int)');
  await expect(startInstance(settings)).rejects.toThrow(/"User" already exists/);
  const tables = await queryPostgres(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  expect(tables).toEqual([{ tablename: 'User' }]);
});

test('a database that cannot hold every language is refused', async () => {
  const { settings, url } = await emptyDatabase();
  const name = `${new URL(url).pathname.slice(1)}_latin`;
  await queryPostgres(url, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING LATIN1 LOCALE_PROVIDER libc`);
  onTestFinished(async () => {
    await queryPostgres(url, `DROP DATABASE ${name} (FORCE)`);
  });
  await expect(startInstance({ ...settings, DATABASE_URL: `${url}_latin` })).rejects.toThrow(/LATIN1.*UTF8/);
});

test('the tables go into the schema that the search path names', async () => {
  const { settings, url } = await emptyDatabase();
  await queryPostgres(url, 'CREATE SCHEMA patchbay');
  const instance = closedAfterTest(await startInstance(settings));
  await (await addFixture(instance, [{ name: 'get_order' }])).call('get_order');
  expect((await instance.api.get('/executions')).body.count).toBe(1);
  expect(await queryPostgres(url, 'SELECT id FROM patchbay."Execution"')).toHaveLength(1);
});

test('totals go past 32 bits', async () => {
  const instance = closedAfterTest(await startInstance());
  const { call } = await addFixture(instance, [{ name: 'get_order' }]);
  const price = 2 ** 31 - 1;
  await instance.api.patch('/credits', { enforced: true, readPrice: price });
  for (const _ of [1, 2]) {
    await instance.api.post('/credits/top-ups', { amount: price });
    expect((await call('get_order')).status).toBe(200);
  }
  expect((await instance.api.get('/usage')).body.credits).toBe(2 * price);
  expect((await instance.api.get('/credits/ledger?kind=usage')).body.results).toMatchObject([
    { amount: -2 * price },
  ]);
});
