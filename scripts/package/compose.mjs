import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaPrograms } from '../steps/conda.mjs';
import { inRoot } from '../steps/shell.mjs';

const SECRETS = ['POSTGRES_PASSWORD', 'PATCHBAY_SECRET'];

/**
 * What Compose and Caddy find by reading it. Neither needs a container engine for that.
 * @param {string} scratch Stands in for the checkout, which may have a `.env`.
 */
export async function faultsOfCompose(scratch) {
  const compose = join(await condaPrograms('docker-compose', '5'), 'docker-compose');
  const caddy = join(await condaPrograms('caddy', '2.11'), 'caddy');
  const read = (/** @type {string[]} */ secrets) =>
    spawnSync(compose, ['--file', '-', 'config', '--format', 'json'], {
      cwd: scratch,
      input: readFileSync(inRoot('compose.yaml')),
      env: {
        ...process.env,
        ...Object.fromEntries(SECRETS.map((name) => [name, secrets.includes(name) ? 'x' : undefined])),
      },
      encoding: 'utf8',
    });

  const { status, stdout, stderr } = read(SECRETS);
  if (status !== 0) return [stderr];
  const input = JSON.parse(stdout).configs.caddy.content;
  const proxy = spawnSync(caddy, ['adapt', '--adapter', 'caddyfile', '--config', '-'], {
    input,
    encoding: 'utf8',
  });
  const optional = SECRETS.filter((name) => read(SECRETS.filter((other) => other !== name)).status === 0);
  return [
    ...(proxy.status === 0 ? [] : [proxy.stderr]),
    ...optional.map((name) => `compose.yaml starts without ${name}.`),
  ];
}
