import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { inRoot, run } from './shell.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser for the tests: the one named in PATCHBAY_CHROMIUM, one on PATH, or Playwright's own. */
export async function findChromium() {
  const [{ default: which }, { chromium }] = await Promise.all([import('which'), import('@playwright/test')]);
  const named = process.env['PATCHBAY_CHROMIUM']?.trim();
  if (named) {
    const found = which.sync(named, { nothrow: true });
    if (!found) throw new Error(`PATCHBAY_CHROMIUM names ${named}, which is not a program.`);
    return found;
  }
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return onPath ?? [chromium.executablePath()].find(existsSync);
}

export async function ensureChromium() {
  if (await findChromium()) return;
  console.log('Installing Chromium…');
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get', ['update', '-qq']);
    const install = ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-liberation'];
    run('apt-get', install, { DEBIAN_FRONTEND: 'noninteractive' });
  } else {
    spawnSync(process.execPath, [inRoot('node_modules/@playwright/test/cli.js'), 'install', 'chromium'], {
      stdio: 'inherit',
    });
  }
  if (!(await findChromium()))
    throw new Error('Chromium could not be installed. Install it, or name one in PATCHBAY_CHROMIUM.');
}
