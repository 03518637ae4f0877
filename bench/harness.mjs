import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { request } from 'undici';

const ADMIN = {
  email: 'admin@example.com',
  password: 'a password for the bench',
  key: 'bench-key-0123456789abcdefghijklmnop',
};

export async function startUpstream() {
  const child = fork(new URL('upstream.mjs', import.meta.url));
  const [{ port }] = await once(child, 'message');
  process.once('exit', () => child.kill());
  return `http://127.0.0.1:${port}`;
}

export function scratchDirectory() {
  const path = mkdtempSync(join(tmpdir(), 'patchbay-bench-'));
  process.once('exit', () => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** @param {string} dataDirectory */
export async function startPatchbay(dataDirectory) {
  const env = {
    ...process.env,
    PORT: '0',
    PATCHBAY_URL: '',
    PATCHBAY_DATA_DIR: dataDirectory,
    PATCHBAY_INTERNAL_CIDRS: '127.0.0.1',
    PATCHBAY_ADMIN_EMAIL: ADMIN.email,
    PATCHBAY_ADMIN_PASSWORD: ADMIN.password,
    PATCHBAY_ADMIN_API_KEY: ADMIN.key,
  };
  const child = fork(new URL('../bin/patchbay.mjs', import.meta.url), {
    env,
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const port = await new Promise((resolve) =>
    child.stdout?.on('data', (chunk) => {
      const found = /ready at \S+:(\d+)/.exec(String(chunk));
      if (found) resolve(found[1]);
    }),
  );
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    /** @type {(path: string, body?: object) => Promise<any>} */
    api: async (path, body) =>
      JSON.parse(await send(`${url}/api/v1${path}`, body, { authorization: `Bearer ${ADMIN.key}` })),
    stop: async () => {
      process.off('exit', kill);
      kill();
      await once(child, 'exit');
    },
  };
}

/** @type {(url: string, body?: object, headers?: Record<string, string>) => Promise<string>} */
export async function send(url, body, headers) {
  const response = await request(url, {
    method: body ? 'POST' : 'GET',
    body: body && JSON.stringify(body),
    headers,
  });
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

/** @type {(work: () => Promise<unknown>, times: number) => Promise<number>} The median in milliseconds, after one run to warm up. */
export async function medianMs(work, times) {
  await work();
  const samples = [];
  while (samples.length < times) {
    const start = performance.now();
    await work();
    samples.push(performance.now() - start);
  }
  return samples.toSorted((a, b) => a - b)[times >> 1] ?? NaN;
}

/** @type {(work: () => Promise<unknown>, total: number) => Promise<number>} Runs per second, from 32 clients. */
export async function perSecond(work, total) {
  let left = total;
  const start = performance.now();
  await Promise.all(
    Array.from({ length: 32 }, async () => {
      while (left-- > 0) await work();
    }),
  );
  return (total * 1000) / (performance.now() - start);
}
