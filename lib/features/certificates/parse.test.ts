import { X509Certificate } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPatchbayError } from '@/lib/platform/errors';
import { certificateAuthority, loopbackCertificate } from '@/test/support/certificate';
import { parseCertificate, parseHostname } from './parse';

const { cert, key } = await loopbackCertificate();
const other = (await certificateAuthority('Other')).cert;
const { fingerprint256 } = new X509Certificate(cert);

test('a certificate is found whatever became of its line breaks, and whatever surrounds it', () => {
  const lineBreak = fc.constantFrom('\n', '\r\n', '\r', ' ', '', '\\n', '\n    ', '\n> ');
  fc.assert(
    fc.property(lineBreak, fc.string(), fc.string(), (end, before, after) => {
      expect(parseCertificate(before + cert.replaceAll('\n', end) + after).fingerprint256).toBe(
        fingerprint256,
      );
    }),
  );
  expect(parseCertificate(cert + cert).fingerprint256).toBe(fingerprint256);
});

test.each([
  ['nothing', '', /Paste a certificate/],
  ['a request', cert.replaceAll('CERTIFICATE', 'CERTIFICATE REQUEST'), /Paste a certificate/],
  ['a key', key, /private key/],
  ['a key after the certificate', cert + key, /private key/],
  ['a chain', cert + other, /holds 2 certificates/],
  ['a missing line', cert.split('\n').toSpliced(2, 1).join('\n'), /damaged/],
])('%s is refused', (_name, text, message) => {
  expect(() => parseCertificate(text)).toThrow(message);
});

test('junk between the markers is refused with a message', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.base64String()), (junk) => {
      const parse = () => parseCertificate(`-----BEGIN CERTIFICATE-----${junk}-----END CERTIFICATE-----`);
      expect(parse).toThrow(expect.toSatisfy(isPatchbayError));
    }),
  );
});

test.each([
  ['MCP.Example.com.', 'mcp.example.com'],
  ['https://mcp.example.com:8443/mcp?key=1', 'mcp.example.com'],
  ['mcp.example.com:8443', 'mcp.example.com'],
  ['bücher.example', 'xn--bcher-kva.example'],
  ['10.0.0.7', '10.0.0.7'],
  ['FD00:0::1', 'fd00::1'],
  ['[fd00::1]:443', 'fd00::1'],
])('the host of %s is %s', (text, hostname) => {
  expect(parseHostname(text)).toBe(hostname);
});

test.each(['', '*.example.com', '.example.com', 'a.example, b.example'])(
  '"%s" is not a host name',
  (text) => {
    expect(() => parseHostname(text)).toThrow(/Enter one host name/);
  },
);
