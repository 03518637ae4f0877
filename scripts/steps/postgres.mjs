import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { condaPrograms } from './conda.mjs';

/** PostgreSQL refuses to run as root, which hands it to `nobody`. */
const USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
const STOP_SIGNALS = /** @type {const} */ ({ fast: 'SIGINT', immediate: 'SIGQUIT' });

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/**
 * A server of its own on loopback. Its locale and time zone are not the plain ones, so that nothing can rely on those.
 * @param {{ settings?: Record<string, string | number>, parent?: string }} [options] `parent` is the folder for its data.
 */
export async function startPostgres({ settings = {}, parent = tmpdir() } = {}) {
  const programs = await condaPrograms('postgresql', '18');
  const directory = mkdtempSync(join(parent, 'patchbay-postgres-'));
  if (USER) chownSync(directory, USER.uid, USER.gid);
  const [data, passwordFile] = [join(directory, 'data'), join(directory, 'password')];
  const password = randomBytes(16).toString('hex');
  writeFileSync(passwordFile, password);
  const asUser = { ...USER, cwd: directory };
  const locale = ['--encoding=UTF8', '--locale=C', '--locale-provider=icu', '--icu-locale=en-US'];
  const access = ['--username=patchbay', '--auth=scram-sha-256', `--pwfile=${passwordFile}`];
  await promisify(execFile)(join(programs, 'initdb'), [data, '--no-sync', ...locale, ...access], asUser);

  const port = await freePort();
  const options = Object.entries({
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    timezone: 'Asia/Taipei',
    max_connections: 400,
    ...settings,
  }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  /** @type {import('node:child_process').ChildProcess} */
  let server;
  /** @type {Promise<unknown>} */
  let ended;

  async function start() {
    server = spawn(join(programs, 'postgres'), ['-D', data, ...options], {
      ...asUser,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    ended = once(server, 'close');
    await new Promise((resolve, reject) => {
      let log = '';
      server.stderr?.on('data', (chunk) => {
        log = log.slice(-4000) + String(chunk);
        if (log.includes('ready to accept connections')) resolve(undefined);
      });
      void ended.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)));
    });
  }

  /** @param {keyof typeof STOP_SIGNALS} mode */
  async function stop(mode) {
    server.kill(STOP_SIGNALS[mode]);
    await ended;
  }

  await start();
  return {
    url: `postgres://patchbay:${password}@127.0.0.1:${port}/postgres`,
    pid: () => server.pid,
    start,
    stop,
    async close() {
      await stop('immediate');
      rmSync(directory, { recursive: true, force: true });
    },
  };
}
