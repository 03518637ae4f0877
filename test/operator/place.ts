import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { Prisma } from '@/lib/platform/database/generated/client';
import { openStore } from '@/lib/platform/database/open';
import { readSettings } from '@/lib/platform/settings';
import { fill } from '../stored-data/fill';
import { SETTINGS, startServers } from '../stored-data/servers';
import { expectAllToWork } from '../stored-data/use';
import { databaseFor, dropDatabaseFor, IS_POSTGRES } from '../support/database';
import { startInstance } from '../support/instance';
import { spawnPatchbay } from '../support/process';
import { scratchDirectory } from '../support/scratch';
import { closedAfterTest } from '../support/suite';

type Environment = Record<string, string>;
type Kind = 'sqlite' | 'postgres';
export type Place = Awaited<ReturnType<typeof openPlace>>;
type Rows = Record<string, string[]>;

export const SECRET = 'a root secret that the operator keeps';
const KIND: Kind = IS_POSTGRES ? 'postgres' : 'sqlite';
/** A backup leaves them out. */
const TRANSIENT = ['CreditHold', 'FilePiece'];

export const namesIn = (directory: string) =>
  existsSync(directory) ? readdirSync(directory).toSorted() : [];

/** Somewhere to keep an installation, with nothing in it yet. A blank PATCHBAY_SECRET gives it a key file. */
export async function openPlace(kind: Kind = KIND, more: Environment = {}) {
  const scratch = scratchDirectory();
  const directory = join(scratch.path, 'data');
  const database = kind === 'postgres' ? await databaseFor(directory) : { DATABASE_URL: '' };
  const settings: Environment = {
    ...SETTINGS,
    PATCHBAY_DATA_DIR: directory,
    PATCHBAY_INTERNAL_CIDRS: '127.0.0.1',
    ...database,
    PATCHBAY_SECRET: SECRET,
    ...more,
  };
  const spawn = (args: string[], others: Environment = {}) => spawnPatchbay({ ...settings, ...others }, args);
  async function run(args: string[], others: Environment = {}) {
    const { exited, output } = spawn(args, others);
    return { code: await exited, output: output() };
  }
  async function start(others: Environment = {}) {
    const servers = await startServers();
    const instance = await startInstance({ ...settings, ...others }, servers.network).catch(async (error) => {
      await servers.close();
      throw error;
    });
    let closed: Promise<unknown> | undefined;
    return { ...instance, servers, close: () => (closed ??= instance.close().then(servers.close)) };
  }

  return {
    directory,
    settings,
    /** A path outside the data directory. */
    path: (name = '') => join(scratch.path, name),
    spawn,
    run,
    start,
    /** Runs a command that has to succeed, and answers its output. */
    async succeed(args: string[], others: Environment = {}) {
      const { code, output } = await run(args, others);
      expect({ code, output }).toMatchObject({ code: 0 });
      return output;
    },
    /** Runs a command that has to be refused with one line, and answers that. */
    async refusal(args: string[], others: Environment = {}) {
      const { code, output } = await run(args, others);
      expect({ code, output }).toEqual({ code: 1, output: expect.stringMatching(/^.+\n$/) });
      return output;
    },
    async fill() {
      const instance = await start();
      await fill(instance, instance.servers).finally(instance.close);
    },
    async expectToWork(others: Environment = {}) {
      const instance = await start(others);
      await expectAllToWork(instance, instance.servers).finally(instance.close);
    },
    /** Every lasting row as the product reads it, as JSON text. */
    async rows(): Promise<Rows> {
      const { db, close } = await openStore(readSettings(settings));
      const rows: Rows = {};
      try {
        for (const model of Object.values(Prisma.ModelName).filter((name) => !TRANSIENT.includes(name))) {
          const found: object[] = await (db as any)[model[0]!.toLowerCase() + model.slice(1)].findMany();
          rows[model] = found.map((row) => JSON.stringify(row)).toSorted();
        }
      } finally {
        await close();
      }
      return rows;
    },
    async close() {
      scratch.remove();
      await dropDatabaseFor(directory);
    },
  };
}

export const newPlace = async (...given: Parameters<typeof openPlace>) =>
  closedAfterTest(await openPlace(...given));

export async function filledPlace(...given: Parameters<typeof openPlace>) {
  const place = await newPlace(...given);
  await place.fill();
  return place;
}

/** One filled installation and its backup for a whole test file. Its fields are there once the tests run. */
export function sharedBackup(...given: Parameters<typeof openPlace>) {
  const source = {} as Place & { file: string };
  beforeAll(async () => {
    const place = await openPlace(...given);
    Object.assign(source, place, { file: place.path('backup') });
    await place.fill();
    await place.succeed(['backup', source.file]);
  }, 120_000);
  afterAll(() => source.close());
  return source;
}
