import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inRoot, output } from '../steps/shell.mjs';

/** @param {string} directory */
export function packedTarball(directory) {
  const printed = output('npm', ['pack', '--silent', '--pack-destination', directory]);
  return join(directory, printed.split('\n').at(-1) ?? '');
}

/**
 * The URL of a repository that holds the working tree as it is, so that uncommitted changes are tested too.
 * @param {string} directory
 */
export function gitRepository(directory) {
  const repository = join(directory, 'patchbay.git');
  output('git', ['init', '--quiet', '--bare', repository]);
  const git = ['--git-dir', repository, '--work-tree', inRoot()];
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  output('git', [...git, 'add', '--all']);
  output('git', [...git, ...author, 'commit', '--quiet', '--no-gpg-sign', '--message', 'Snapshot']);
  return `git+${pathToFileURL(repository).href}`;
}
