import { existsSync } from 'node:fs';
import { inRoot, readIfThere, run } from './shell.mjs';

/**
 * @param {string} lockfile
 * @returns {Record<string, {version?: string, optional?: boolean}>}
 */
const packagesIn = (lockfile) => JSON.parse(readIfThere(lockfile) ?? '{}').packages ?? {};

/** A global install from git builds in a clone, and hands its own options down to what runs there. */
const IN_THE_CHECKOUT = {
  npm_config_global: 'false',
  npm_config_location: 'project',
  npm_config_allow_scripts: '',
};

/** All that a build needs. */
export function ensurePackages() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const isComplete = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  if (!isComplete) {
    console.log('Installing dependencies…');
    run(
      'npm',
      ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'],
      IN_THE_CHECKOUT,
    );
  }
}

export function ensureInstalled() {
  ensurePackages();
  // The only install script that is needed, and so the only one that runs.
  if (!existsSync(inRoot('node_modules/better-sqlite3/build/Release/better_sqlite3.node'))) {
    console.log('Setting up SQLite. Where it has to be compiled, this takes a minute or two…');
    run('npm', ['rebuild', 'better-sqlite3', '--loglevel=error'], { JOBS: 'max' });
  }
}
