// Installs the package outside the checkout in every way that the manual names, and does the main job with each
// installation. Give sources (`pack`, `git`), places (`local`, `global`) or a Node.js version to run only those.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { faultsOfCompose } from './package/compose.mjs';
import { install } from './package/install.mjs';
import { gitRepository, packedTarball } from './package/sources.mjs';
import { faultsOfTarball } from './package/tarball.mjs';
import { ensureChromium } from './steps/chromium.mjs';
import { newerNode } from './steps/newer-node.mjs';
import { ensureReady } from './steps/ready.mjs';
import { output, runTool } from './steps/shell.mjs';

const PLACES = /** @type {const} */ (['local', 'global']);

await ensureReady();
await ensureChromium();
const scratch = mkdtempSync(join(tmpdir(), 'patchbay-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const sources = { pack: packedTarball(scratch), git: gitRepository(scratch) };
for (const fault of [
  ...(await faultsOfTarball(sources.pack, scratch)),
  ...(await faultsOfCompose(scratch)),
]) {
  console.error(fault);
  process.exitCode = 1;
}
const nodes = Object.fromEntries(
  [process.execPath, await newerNode()].map((node) => [Number.parseInt(output(node, ['-v']).slice(1)), node]),
);

const given = process.argv.slice(2);
const choices = [...Object.keys(nodes), ...Object.keys(sources), ...PLACES];
const unknown = given.find((word) => !choices.includes(word));
if (unknown) {
  console.error(`"${unknown}" is none of ${choices.join(', ')}.`);
  process.exit(1);
}
/** @type {(name: string, all: readonly string[]) => boolean} */
const isWanted = (name, all) => given.includes(name) || !all.some((other) => given.includes(other));

for (const [version, node] of Object.entries(nodes)) {
  if (!isWanted(version, Object.keys(nodes))) continue;
  for (const [kind, source] of Object.entries(sources)) {
    if (!isWanted(kind, Object.keys(sources))) continue;
    for (const place of PLACES.filter((name) => isWanted(name, PLACES))) {
      console.log(`\nFrom ${kind}, ${place}, on Node.js ${version}`);
      const { command, PATH, remove } = install({ node, source, place, scratch });
      runTool('@playwright/test/cli.js', ['test', '--config', 'test/package/playwright.config.ts'], {
        TEST_PATCHBAY_COMMAND: command,
        PATH,
      });
      remove();
    }
  }
}
