import { execFileSync, fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { request } from 'undici';
import { freePort } from '../../scripts/steps/postgres.mjs';

const BENCH = fileURLToPath(new URL('..', import.meta.url));
const ADMIN = {
  email: 'admin@example.com',
  password: 'a password for the bench',
  key: 'bench-key-0123456789abcdefghijklmnop',
};

export function scratchDirectory() {
  const path = mkdtempSync(join(tmpdir(), 'patchbay-bench-'));
  process.once('exit', () => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** @param {import('node:child_process').ChildProcess} child Started with `detached`, so that its own children end with it. */
function stopper(child) {
  const kill = () => process.kill(-Number(child.pid), 'SIGKILL');
  process.once('exit', kill);
  child.once('exit', () => process.off('exit', kill));
  return async () => {
    kill();
    await once(child, 'exit');
  };
}

export async function startUpstream() {
  const child = fork(new URL('upstream.mjs', import.meta.url), { detached: true });
  stopper(child);
  const [{ addresses, cert }] = await once(child, 'message');
  // Whatever is started from here on trusts it.
  const certificateFile = join(scratchDirectory(), 'upstream.pem');
  writeFileSync(certificateFile, cert);
  process.env['NODE_EXTRA_CA_CERTS'] = certificateFile;
  const url = `http://127.0.0.1:${addresses[0].port}`;
  return {
    url,
    secureUrl: `https://127.0.0.1:${addresses[1].port}`,
    /** @type {() => Promise<{requests: number, modelAskedAt: number}>} */
    stats: async () => JSON.parse(await send(`${url}/stats`)),
  };
}

/** The real command, as shipped. */
export async function startPatchbay(dataDirectory = scratchDirectory(), settings = {}) {
  const env = {
    ...process.env,
    PORT: '0',
    PATCHBAY_URL: '',
    DATABASE_URL: '',
    PATCHBAY_DATA_DIR: dataDirectory,
    PATCHBAY_INTERNAL_CIDRS: '127.0.0.1',
    PATCHBAY_ADMIN_EMAIL: ADMIN.email,
    PATCHBAY_ADMIN_PASSWORD: ADMIN.password,
    PATCHBAY_ADMIN_API_KEY: ADMIN.key,
    ...settings,
  };
  const child = spawn(process.execPath, [join(BENCH, '../bin/patchbay.mjs')], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = stopper(child);
  const port = await new Promise((resolve, reject) => {
    child.once('exit', () => reject(new Error('Patchbay did not start.')));
    child.stdout.on('data', (chunk) => {
      const found = /ready at \S+:(\d+)/.exec(String(chunk));
      if (found) resolve(found[1]);
    });
  });
  const url = `http://127.0.0.1:${port}`;
  const headers = { authorization: `Bearer ${ADMIN.key}` };
  return {
    url,
    headers,
    dataDirectory,
    pid: Number(child.pid),
    /** @type {(path: string, body?: object, method?: string) => Promise<any>} */
    api: async (path, body, method) => JSON.parse(await send(`${url}/api/v1${path}`, body, headers, method)),
    stop,
  };
}

/**
 * The fastest peer that speaks Streamable HTTP: mcp-proxy in front of supergateway. It checks no key and keeps no log.
 * @param {string} upstreamUrl
 */
export async function startPeer(upstreamUrl) {
  if (!existsSync(join(BENCH, 'node_modules')))
    execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: BENCH });
  const port = await freePort();

  const front =
    `node_modules/.bin/mcp-proxy --host 127.0.0.1 --port ${port} --server stream --no-eventStore`.split(' ');
  const back = `node_modules/.bin/supergateway --streamableHttp ${upstreamUrl} --logLevel none`.split(' ');
  const env = { ...process.env, NODE_ENV: /** @type {const} */ ('production') };
  const child = spawn(process.execPath, [...front, '--', process.execPath, ...back], {
    cwd: BENCH,
    env,
    detached: true,
    stdio: 'ignore',
  });
  const stop = stopper(child);
  const origin = `http://127.0.0.1:${port}`;
  while (!(await send(`${origin}/ping`).catch(() => false))) {
    if (child.exitCode !== null) throw new Error('The peer did not start.');
    await sleep(100);
  }
  return { url: `${origin}/mcp`, pid: Number(child.pid), stop };
}

/** @type {(url: string, body?: object, headers?: Record<string, string>, method?: string) => Promise<string>} */
export async function send(url, body, headers, method = body ? 'POST' : 'GET') {
  const response = await request(url, { method, body: body && JSON.stringify(body), headers });
  const text = await response.body.text();
  if (response.statusCode >= 300)
    throw new Error(`${url} answered ${response.statusCode}: ${text.slice(0, 300)}`);
  return text;
}

/**
 * Signs in as the owner, and answers the cookie.
 * @param {string} url
 */
export async function signIn(url) {
  /** @param {Response} response */
  const cookiesOf = (response) =>
    response.headers
      .getSetCookie()
      .map((cookie) => cookie.split(';')[0])
      .join('; ');
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const body = new URLSearchParams({ ...(await csrf.json()), email: ADMIN.email, password: ADMIN.password });
  return cookiesOf(
    await fetch(`${url}/api/auth/callback/credentials`, {
      method: 'POST',
      body,
      redirect: 'manual',
      headers: { cookie: cookiesOf(csrf) },
    }),
  );
}
