import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { vi } from 'vitest';
import { listenOnLoopback } from '../support/loopback';
import { scratchDirectory } from '../support/scratch';

const CREDENTIALS = { accessKey: 'test-access-key', secretKey: 'test/secret+key-0123456789' };
const BUCKET = 'uploads';

async function freePortFlags(): Promise<Record<string, string>> {
  const names = ['master', 'volume', 'filer', 's3'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const holders = await Promise.all(names.map(() => listenOnLoopback(() => {})));
  await Promise.all(holders.map((holder) => holder.close()));
  return Object.fromEntries(names.map((name, index) => [name, new URL(holders[index]!.origin).port]));
}

/** A real S3-compatible server that checks signatures, on loopback only and with no telemetry. */
export async function startSeaweedFs() {
  if (!process.env.WEED_PATH) throw new Error('Run these tests with `npm run test:s3`.');
  const scratch = scratchDirectory();
  const identities = [
    { name: 'test', credentials: [CREDENTIALS], actions: ['Admin', 'Read', 'Write', 'List'] },
  ];
  writeFileSync(join(scratch.path, 's3.json'), JSON.stringify({ identities }));
  const ports = await freePortFlags();
  const flags = {
    ...ports,
    dir: scratch.path,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.volumeSizeLimitMB': 256,
    'volume.max': 20,
    'filer.localSocket': join(scratch.path, 'filer.sock'),
    s3: true,
    's3.config': join(scratch.path, 's3.json'),
    's3.localSocket': join(scratch.path, 's3.sock'),
    's3.port.iceberg': 0,
  };
  const child = spawn(
    process.env.WEED_PATH,
    ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    { cwd: scratch.path, env: { HOME: scratch.path } as any, stdio: ['ignore', 'ignore', 'pipe'] },
  );
  let output = '';
  child.stderr.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close');
  const close = async () => {
    child.kill('SIGKILL');
    await exited;
    scratch.remove();
  };

  const endpoint = `http://127.0.0.1:${ports['s3.port']}`;
  const { accessKey: accessKeyId, secretKey: secretAccessKey } = CREDENTIALS;
  const client = new AwsClient({ accessKeyId, secretAccessKey, service: 's3', retries: 0 });
  async function send(method: string, path = '', body?: string) {
    const response = await client.fetch(`${endpoint}/${BUCKET}${path}`, { method, body });
    if (!response.ok) throw new Error(`${method} answered ${response.status}`);
    return response.text();
  }
  const patience = { timeout: 50_000, interval: 250 };
  try {
    await vi.waitFor(() => send('PUT'), patience);
    // A large object needs a volume, which it can make only some 15 seconds after it has begun to answer.
    await vi.waitFor(() => send('PUT', '/ready', 'x'.repeat(10_000_000)), patience);
    await send('DELETE', '/ready');
  } catch (cause) {
    await close();
    throw new Error(`SeaweedFS did not start:\n${output}`, { cause });
  }

  return {
    settings: {
      PATCHBAY_S3_ENDPOINT: endpoint,
      PATCHBAY_S3_BUCKET: BUCKET,
      PATCHBAY_S3_ACCESS_KEY_ID: accessKeyId,
      PATCHBAY_S3_SECRET_ACCESS_KEY: secretAccessKey,
    },
    keys: async () =>
      Array.from((await send('GET', '?list-type=2')).matchAll(/<Key>(.+?)<\/Key>/g), ([, key]) => key!),
    close,
  };
}
