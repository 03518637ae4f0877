import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.mjs';

/** A Node.js of version 22 or newer: this one, or one from conda-forge, kept in the user's cache. */
export async function newerNode() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;

  const [{ default: envPaths }, { default: which }] = await Promise.all([
    import('env-paths'),
    import('which'),
  ]);
  const prefix = join(envPaths('patchbay', { suffix: '' }).cache, 'node-24');
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (existsSync(node)) return node;

  if (!which.sync('micromamba', { nothrow: true })) {
    console.error(
      `The conformance suite needs Node.js 22 or newer, and this is ${process.version}. ` +
        'Use a newer one, or install micromamba, with which this script fetches one.',
    );
    process.exit(1);
  }
  console.log(`Installing Node.js 24 in ${prefix}…`);
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=24']);
  return node;
}
