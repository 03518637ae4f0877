import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.mjs';

const VERSION = '4.18';

/** The program of SeaweedFS, an S3-compatible server: from conda-forge, kept in the user's cache. */
export async function seaweedFs() {
  const [{ default: envPaths }, { default: which }] = await Promise.all([
    import('env-paths'),
    import('which'),
  ]);
  const prefix = join(envPaths('patchbay', { suffix: '' }).cache, `seaweedfs-${VERSION}`);
  const weed = join(prefix, 'bin/weed');
  if (existsSync(weed)) return weed;

  if (!which.sync('micromamba', { nothrow: true })) {
    console.error('The S3 tests need SeaweedFS. Install micromamba, with which this script fetches it.');
    process.exit(1);
  }
  console.log(`Installing SeaweedFS in ${prefix}…`);
  const channel = ['--override-channels', '-c', 'conda-forge'];
  run('micromamba', ['create', '-y', '-q', '-p', prefix, ...channel, `seaweedfs=${VERSION}`]);
  return weed;
}
