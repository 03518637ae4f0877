import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { storableText } from '@/lib/platform/database/text';
import { newPlace, sharedBackup, type Place } from '../operator/place';
import { queryPostgres } from '../support/database';

vi.setConfig({ testTimeout: 120_000 });
const source = sharedBackup('sqlite');

async function move(from: Place, to: Place) {
  await from.succeed(['backup', to.path('backup')]);
  await to.succeed(['restore', to.path('backup')]);
}

test('SQLite moves into an empty PostgreSQL and back, with the same rows and working secrets', async () => {
  const [postgres, back] = [await newPlace('postgres'), await newPlace('sqlite')];
  await postgres.succeed(['restore', source.file]);
  await move(postgres, back);
  for (const place of [postgres, back]) {
    expect(await place.rows()).toEqual(await source.rows());
    await place.expectToWork();
  }
});

test('a restore leaves the same indexes and constraints as a start', async () => {
  const [restored, started] = [await newPlace('postgres'), await newPlace('postgres')];
  await restored.succeed(['restore', source.file]);
  await started.rows();
  const definitions = ({ settings }: Place) =>
    queryPostgres(
      settings.DATABASE_URL!,
      `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' UNION ALL
       SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace ORDER BY 1`,
    );
  expect(await definitions(restored)).toEqual(await definitions(started));
});

test('any text, JSON, number and time makes the trip, and only NUL changes', async () => {
  const [sqlite, postgres, back] = [
    await newPlace('sqlite'),
    await newPlace('postgres'),
    await newPlace('sqlite'),
  ];
  const awkward = [
    '',
    '\0',
    '\\u0000',
    '\\\0',
    '\\.',
    '\n\\.\n',
    '\r\n',
    '\x01\x02',
    '\\N',
    'null',
    '12',
    '雪'.repeat(900_000),
  ];
  const texts = [...awkward, ...fc.sample(fc.string({ unit: 'binary' }), 200)];
  const values = [
    5,
    '5',
    true,
    [],
    '\0',
    ...fc.sample(fc.dictionary(fc.string(), fc.jsonValue()), texts.length),
  ];
  const ratios = fc.sample(fc.double({ min: 1e-6, max: 1, noNaN: true }), texts.length);
  const times = fc.sample(
    fc.date({ min: new Date(0), max: new Date('2200-01-01'), noInvalidDate: true }),
    texts.length,
  );
  const { runtime, close } = await sqlite.start();
  const { id: organizationId } = await runtime.db.organization.findFirstOrThrow();
  await runtime.db.agent.createMany({
    data: texts.map((instructions, at) => ({
      id: `agent_${String(at).padStart(3, '0')}`,
      organizationId,
      name: '',
      slug: String(at),
      instructions,
      skills: values[at] as any,
      toolOutputRatio: ratios[at],
      version: Number.MAX_SAFE_INTEGER - at,
      createdAt: times[at],
    })),
  });
  await close();

  await move(sqlite, postgres);
  await move(postgres, back);
  const expected = (await sqlite.rows()).Agent!.map((row) => {
    const agent = JSON.parse(row);
    return JSON.stringify({ ...agent, instructions: storableText(agent.instructions) });
  });
  expect((await postgres.rows()).Agent).toEqual(expected);
  expect((await back.rows()).Agent).toEqual(expected);
});

test("a database with another program's data is refused", async () => {
  const place = await newPlace('postgres');
  await queryPostgres(place.settings.DATABASE_URL!, 'CREATE TABLE invoices AS SELECT 1 AS id');
  expect(await place.refusal(['restore', source.file])).toMatch(/already holds data, in the table invoices/);
});
