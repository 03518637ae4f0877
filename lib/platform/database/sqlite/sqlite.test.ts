import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDirectory } from '@/test/support/scratch';
import { packagePath } from '../../package';
import { migrate } from './migrate';
import { openSqlite } from './open';

function scratchDatabase() {
  const scratch = scratchDirectory();
  const file = join(scratch.path, 'test.db');
  const { db, longReads, close } = openSqlite(file);
  onTestFinished(async () => {
    await close();
    scratch.remove();
  });
  /** The released migrations, and one more. */
  function migrateWith(sql: string) {
    const directory = join(scratch.path, 'migrations');
    cpSync(packagePath('prisma/migrations/sqlite'), directory, { recursive: true });
    writeFileSync(join(directory, '9999_next.sql'), sql);
    migrate(file, directory);
  }
  return { db, longReads, file, migrateWith };
}

test("a write acknowledged while another request's transaction rolls back is still there", async () => {
  const { db } = scratchDatabase();
  for (let round = 0; round < 200; round++) {
    let opened!: () => void;
    const isOpen = new Promise<void>((resolve) => (opened = resolve));
    const doomed = db.$transaction(async (tx) => {
      await tx.instanceValue.create({ data: { key: `doomed ${round}`, value: 'doomed' } });
      opened();
      await sleep(2);
      throw new Error('rolled back');
    });
    await isOpen;
    const write = db.instanceValue.create({ data: { key: `kept ${round}`, value: 'kept' } }).then();
    await expect(doomed).rejects.toThrow('rolled back');
    await write;
  }
  expect(await db.instanceValue.groupBy({ by: 'value', _count: true })).toEqual([
    { value: 'kept', _count: 200 },
  ]);
});

test('a transaction that breaks a constraint lets the next one run', async () => {
  const { db } = scratchDatabase();
  const claim = () => db.$transaction((tx) => tx.instanceValue.create({ data: { key: 'one', value: '' } }));
  const outcomes = await Promise.allSettled(Array.from({ length: 50 }, claim));
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect(await db.instanceValue.count()).toBe(1);
});

test('a database from a newer release is refused', () => {
  const { file, migrateWith } = scratchDatabase();
  migrateWith('CREATE TABLE Future (id TEXT)');
  expect(() => migrate(file)).toThrow(/from a newer release/);
});

test('a migration that fails leaves nothing behind', async () => {
  const { db, file, migrateWith } = scratchDatabase();
  await db.instanceValue.create({ data: { key: 'kept', value: '' } });
  expect(() => migrateWith('DELETE FROM InstanceValue; NONSENSE')).toThrow(/cannot be opened or migrated/);
  migrate(file);
  expect(await db.instanceValue.count()).toBe(1);
});

test('rebuilding a table does not cascade into the rows that refer to it', async () => {
  const { db, migrateWith } = scratchDatabase();
  await db.organization.create({
    data: { id: 'org', name: 'Org', cardDocuments: { create: { hash: 'h', html: '' } } },
  });
  migrateWith(`
    CREATE TABLE new_Organization (id TEXT PRIMARY KEY, name TEXT, holdDestructiveTools BOOLEAN, createdAt DATETIME);
    INSERT INTO new_Organization SELECT id, name, holdDestructiveTools, createdAt FROM Organization;
    DROP TABLE Organization;
    ALTER TABLE new_Organization RENAME TO Organization`);
  expect(await db.cardDocument.count()).toBe(1);
});

test('every change of the schema has its migration', () => {
  const read = (path: string) => readFileSync(packagePath('prisma', path), 'utf8');
  expect(read('migrations/migrated-schema.txt')).toBe(read('schema.prisma'));
});

test('the connection for long reads sees commits, only those, and cannot write', async () => {
  const { db, longReads: reads } = scratchDatabase();
  await db.$transaction(async (tx) => {
    await tx.organization.create({ data: { id: 'org', name: 'Org' } });
    expect(await reads.organization.count()).toBe(0);
  });
  expect(await reads.organization.findMany()).toEqual(await db.organization.findMany());
  await expect(reads.organization.deleteMany()).rejects.toThrow(/only reads/);
  await expect(reads.$queryRaw`DELETE FROM Organization RETURNING id`).rejects.toThrow(/readonly/);
});

test('what the first schema stored opens whole after every later migration', async () => {
  const scratch = scratchDirectory();
  onTestFinished(scratch.remove);
  const [file, directory] = [join(scratch.path, 'old.db'), join(scratch.path, 'first')];
  cpSync(packagePath('prisma/migrations/sqlite/0001_initial.sql'), join(directory, '0001_initial.sql'));
  migrate(file, directory);
  new Sqlite(file)
    .exec(`
      INSERT INTO Organization (id, name) VALUES ('org', 'Org');
      INSERT INTO Tool (id, organizationId, displayName, sealedUrl, sealedHeaders, allowedTools, pinnedDefinitions, seenNames, status)
        VALUES ('tool', 'org', 'Tool', 'url', 'headers', '[]', '[]', '[]', 'connected');
      INSERT INTO Agent (id, organizationId, name, slug, updatedAt) VALUES ('agent', 'org', 'Agent', 'agent', CURRENT_TIMESTAMP);
      INSERT INTO AgentTool (organizationId, agentId, toolId, position) VALUES ('org', 'agent', 'tool', 0);
      INSERT INTO Conversation (id, organizationId, agentId, updatedAt) VALUES ('conv', 'org', 'agent', CURRENT_TIMESTAMP);
      INSERT INTO Message (id, organizationId, conversationId, position, role, status) VALUES ('msg', 'org', 'conv', 0, 'user', 'done')`)
    .close();

  const { db, close } = openSqlite(file);
  const include = { tools: { include: { tool: true } }, conversations: { include: { messages: true } } };
  expect(await db.agent.findFirst({ include })).toMatchObject({
    tools: [{ tool: { sealedHeaders: 'headers', authSubject: 'shared', allowedTools: [] } }],
    conversations: [{ contactId: null, messages: [{ id: 'msg' }] }],
  });
  await close();
});
