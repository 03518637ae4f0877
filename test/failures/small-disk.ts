import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchDirectory } from '../support/scratch';

const mounting = (path: string, megabytes: number) => [
  '-t',
  'tmpfs',
  '-o',
  `size=${megabytes}m`,
  'tmpfs',
  path,
];

/** The size, if a disk of it can be mounted, which takes root on Linux. Each test that mounts one has a twin that does not. */
export function mountable(megabytes: number): number[] {
  const { path, remove } = scratchDirectory();
  const isMounted = process.getuid?.() === 0 && spawnSync('mount', mounting(path, megabytes)).status === 0;
  if (isMounted) execFileSync('umount', [path]);
  else process.stderr.write('No disk can be mounted here, so a full disk is tested only by its stand-in.\n');
  remove();
  return isMounted ? [megabytes] : [];
}

/** A file system in memory, which can be filled to its last byte. */
export function smallDisk(megabytes: number) {
  const { path, remove } = scratchDirectory();
  execFileSync('mount', mounting(path, megabytes));
  onTestFinished(() => {
    execFileSync('umount', ['--lazy', path]);
    remove();
  });
  const ballast = join(path, 'ballast');
  return {
    path,
    fill: () => expect(() => writeFileSync(ballast, Buffer.alloc(megabytes * 2 ** 20))).toThrow('ENOSPC'),
    makeRoom: () => rmSync(ballast),
  };
}
