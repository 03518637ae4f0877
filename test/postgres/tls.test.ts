import { chmodSync, chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '@/scripts/steps/postgres.mjs';
import { certificateAuthority, loopbackCertificate } from '../support/certificate';
import { startInstance } from '../support/instance';
import { scratchDirectory } from '../support/scratch';
import { closedAfterTest } from '../support/suite';

const NOBODY = 65_534;

test(
  'every connection presents the client certificate that the URL names',
  { timeout: 120_000 },
  async () => {
    const scratch = scratchDirectory();
    onTestFinished(scratch.remove);
    chmodSync(scratch.path, 0o755);
    function file(name: string, text: string) {
      const path = join(scratch.path, name);
      writeFileSync(path, text, { mode: 0o600 });
      // Under root the server runs as nobody, and it takes only a key of its own.
      if (process.getuid?.() === 0) chownSync(path, NOBODY, NOBODY);
      return path;
    }
    const ca = await certificateAuthority('Database authority');
    const [server, client] = await Promise.all([loopbackCertificate({ ca }), loopbackCertificate({ ca })]);
    const settings = {
      ssl: 'on',
      ssl_ca_file: file('ca.pem', ca.cert),
      ssl_cert_file: file('server.pem', server.cert),
      ssl_key_file: file('server.key', server.key),
      hba_file: file('hba.conf', 'hostssl all all 127.0.0.1/32 scram-sha-256 clientcert=verify-ca'),
    };
    const { url } = closedAfterTest(await startPostgres({ settings }));
    const query = new URLSearchParams({
      sslmode: 'verify-full',
      sslrootcert: settings.ssl_ca_file,
      sslcert: file('client.pem', client.cert),
      sslkey: file('client.key', client.key),
    });

    const instance = closedAfterTest(
      await startInstance({ DATABASE_URL: `${url}?${query.toString()}`, PATCHBAY_SECRET: 'x'.repeat(32) }),
    );
    expect((await instance.api.get('/tools')).status).toBe(200);
  },
);
