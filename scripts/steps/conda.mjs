import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.mjs';

/**
 * The folder of a package's programs: from conda-forge, kept in the user's cache.
 * @param {string} name
 * @param {string} version
 */
export async function condaPrograms(name, version) {
  const [{ default: envPaths }, { default: which }] = await Promise.all([
    import('env-paths'),
    import('which'),
  ]);
  // Root runs a server as another user, who cannot enter root's home.
  const cache = process.getuid?.() === 0 ? '/var/cache/patchbay' : envPaths('patchbay', { suffix: '' }).cache;
  const prefix = join(cache, `${name}-${version}`);
  const programs = join(prefix, 'bin');
  if (existsSync(programs)) return programs;

  if (!which.sync('micromamba', { nothrow: true })) {
    console.error(`These tests need ${name}. Install micromamba, with which this script fetches it.`);
    process.exit(1);
  }
  console.log(`Installing ${name} in ${prefix}…`);
  const channel = ['--override-channels', '-c', 'conda-forge'];
  run('micromamba', ['create', '-y', '-q', '-p', prefix, ...channel, `${name}=${version}`]);
  return programs;
}
