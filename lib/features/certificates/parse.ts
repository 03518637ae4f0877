import { X509Certificate } from 'node:crypto';
import { fieldError, type PatchbayError } from '@/lib/platform/errors';
import { trustedName } from '@/lib/platform/http/trust';
import { holdsKey } from './private-key';
import type { Certificate } from './schemas';

const BLOCK = /BEGIN\s*CERTIFICATE\s*-+([^-]*)-+\s*END\s*CERTIFICATE/gi;
const refusal = (message: string): PatchbayError => fieldError('certificate', message);

/** Finds the one certificate in pasted text, whatever happened to its line breaks on the way. */
export function parseCertificate(text: string): X509Certificate {
  if (holdsKey(text)) {
    throw refusal('This holds a private key, which was not stored. Paste only the certificate.');
  }
  const bodies = new Set([...text.matchAll(BLOCK)].map(([, body = '']) => body.replace(/\\[rn]|[\s>]/g, '')));
  const [body] = bodies;
  if (body === undefined) {
    throw refusal('Paste a certificate, from "-----BEGIN CERTIFICATE-----" to "-----END CERTIFICATE-----".');
  }
  if (bodies.size > 1) {
    throw refusal(
      `This holds ${bodies.size} certificates. Paste one: in a chain, the server's is first and the CA's last.`,
    );
  }
  try {
    return new X509Certificate(Buffer.from(body, 'base64'));
  } catch {
    throw refusal('This certificate is damaged. Copy all of it again.');
  }
}

/** An empty name, which some authorities give to servers, is `undefined` whatever the types say. */
const oneLine = (name: string | undefined): string => name?.replaceAll('\n', ', ') ?? '';

export function describeCertificate(certificate: X509Certificate): Certificate {
  const expiresAt = new Date(certificate.validTo);
  return {
    subject: oneLine(certificate.subject) || oneLine(certificate.subjectAltName),
    issuer: oneLine(certificate.issuer),
    fingerprint: certificate.fingerprint256,
    isAuthority: certificate.ca,
    isExpired: expiresAt <= new Date(),
    expiresAt: expiresAt.toISOString(),
  };
}

/** Takes a whole URL too, and keeps only its host name. */
export function parseHostname(text: string): string {
  const isBareIpv6 = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(text);
  const url = URL.parse(`https://${isBareIpv6 ? `[${text}]` : text.replace(/^[a-z]+:\/\//i, '')}`);
  const hostname = url ? trustedName(url) : '';
  if (/^[\w:][\w.:-]*$/.test(hostname)) return hostname;
  throw fieldError('hostname', 'Enter one host name, such as mcp.example.com. A wildcard is not accepted.');
}
