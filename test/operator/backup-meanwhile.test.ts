import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { uploadForm } from '../files/samples';
import { closedAfterTest } from '../support/suite';
import { namesIn, newPlace } from './place';

vi.setConfig({ testTimeout: 120_000 });

/** A backup that waits at the first of two uploads, whose file is a pipe. */
async function heldBackup() {
  const place = await newPlace('sqlite');
  const instance = closedAfterTest(await place.start());
  const uploaded = [await uploadForm(instance, 'text', 'a.txt'), await uploadForm(instance, 'text', 'b.txt')];
  const [first, second] = uploaded.map(({ body }) => body.id as string).toSorted();
  const pipe = join(place.directory, 'patchbay.files', first!);
  rmSync(pipe);
  execFileSync('mkfifo', [pipe]);
  const running = place.spawn(['backup', place.path('backup')]);
  const writer = closedAfterTest(await open(pipe, 'w'));
  const release = () => writer.writeFile('text').then(() => writer.close());
  return { ...running, place, api: instance.api, first, second, release };
}

test('the server goes on writing, and an upload that is deleted meanwhile stays deleted', async () => {
  const { place, api, first, second, release, exited } = await heldBackup();
  await api.create('/contacts', { name: 'Late' });
  expect((await api.delete(`/attachments/${second}`)).status).toBe(204);
  await release();
  expect(await exited).toBe(0);

  const target = await newPlace();
  await target.succeed(['restore', place.path('backup')]);
  expect(await target.rows()).toMatchObject({ Contact: [], Attachment: [expect.stringContaining(first!)] });
});

test('SIGTERM leaves no file', async () => {
  const { place, child, release, exited, output } = await heldBackup();
  child.kill('SIGTERM');
  await release();
  expect([await exited, output()]).toEqual([1, 'The backup was interrupted. Nothing was changed.\n']);
  expect(namesIn(place.path())).toEqual(['data']);
});

test('kill -9 leaves nothing under the name of the backup', async () => {
  const { place, child, exited } = await heldBackup();
  child.kill('SIGKILL');
  await exited;
  expect(namesIn(place.path())).toEqual([expect.stringMatching(/^backup\.\w+\.partial$/), 'data']);
});

test('a file that takes the name meanwhile is kept', async () => {
  const { place, release, exited, output } = await heldBackup();
  writeFileSync(place.path('backup'), 'theirs');
  await release();
  expect([await exited, output()]).toEqual([1, expect.stringContaining('already exists')]);
  expect([readFileSync(place.path('backup'), 'utf8'), namesIn(place.path())]).toEqual([
    'theirs',
    ['backup', 'data'],
  ]);
});
