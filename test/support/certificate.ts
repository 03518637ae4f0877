import { generate } from 'selfsigned';

export interface KeyPair {
  key: string;
  cert: string;
}

const KEYS = { keyType: 'ec', algorithm: 'sha256' } as const;

/** A certificate for localhost and 127.0.0.1, or only for `hostname`. Self-signed unless `ca` issues it. */
export async function loopbackCertificate({
  ca,
  hostname,
  expiresAt,
}: { ca?: KeyPair; hostname?: string; expiresAt?: Date } = {}) {
  const altNames = hostname
    ? [{ type: 2 as const, value: hostname }]
    : [
        { type: 2 as const, value: 'localhost' },
        { type: 7 as const, ip: '127.0.0.1' },
      ];
  const made = await generate([{ name: 'commonName', value: hostname ?? 'localhost' }], {
    ...KEYS,
    ca,
    ...(expiresAt && { notBeforeDate: new Date('2020-01-01'), notAfterDate: expiresAt }),
    extensions: [
      { name: 'basicConstraints', cA: !ca },
      { name: 'subjectAltName', altNames },
    ],
  });
  return { key: made.private, cert: made.cert };
}

/** A root, or an intermediate under `ca`. */
export async function certificateAuthority(name: string, ca?: KeyPair): Promise<KeyPair> {
  const made = await generate([{ name: 'commonName', value: name }], {
    ...KEYS,
    ca,
    extensions: [{ name: 'basicConstraints', cA: true }],
  });
  return { key: made.private, cert: made.cert };
}
