import { mkdir, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { systemCode } from '../http/network-error';
import type { Storage } from './types';

async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r+');
  await handle.sync().finally(() => handle.close());
}

export function diskStorage(directory: string): Storage {
  return {
    async put(key, { path }) {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      await rename(path, join(directory, key));
      await flush(join(directory, key));
    },

    async open(key) {
      try {
        return (await open(join(directory, key))).createReadStream();
      } catch (error) {
        if (systemCode(error) === 'ENOENT') return null;
        throw error;
      }
    },

    remove: (key) => rm(join(directory, key), { force: true }),
  };
}
