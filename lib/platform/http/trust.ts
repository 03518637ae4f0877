import type { X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import { createSecureContext, rootCertificates, type TLSSocket } from 'node:tls';
import { promisify } from 'node:util';
import { buildConnector } from 'undici';
import { CONNECT_TIMEOUT_MS } from './dial';
import { bareHostname } from './guard';

/** A certificate that is trusted beyond the usual authorities, for one host name, and with `toolId` for one tool. */
export interface TrustException {
  id: string;
  hostname: string;
  toolId: string | null;
  trust: 'authority' | 'pinned';
  certificate: X509Certificate;
}

/** Starts TLS on a socket, and answers only once the server has proved who it is. */
export type Securer = (socket: Socket, url: URL, port: number) => Promise<Socket>;

/** The form in which exceptions name a host. */
export function trustedName(url: URL): string {
  return bareHostname(url).replace(/\.$/, '');
}

/** Each securer has a session cache of its own, so a session that one exception let in is resumed under no other. */
export function securerFor(exceptions: readonly TrustException[]): Securer {
  const certificatesOf = (kind: TrustException['trust']): X509Certificate[] =>
    exceptions.filter(({ trust }) => trust === kind).map(({ certificate }) => certificate);
  const pins = certificatesOf('pinned');
  const authorities = certificatesOf('authority').map(String);
  const connect = promisify(
    buildConnector({
      timeout: CONNECT_TIMEOUT_MS,
      // Stated outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot change it. With a pin, the refusal is ours, below.
      rejectUnauthorized: pins.length === 0,
      // A resumed session shows no certificate to compare.
      ...(pins.length > 0 && { maxCachedSessions: 0 }),
      ...(authorities.length > 0 && {
        secureContext: createSecureContext({
          ca: [...rootCertificates, ...authorities],
          allowPartialTrustChain: true,
        }),
      }),
    }),
  );

  return async (httpSocket, url, port) => {
    const { host, protocol } = url;
    const target = { hostname: bareHostname(url), host, protocol, port: String(port), httpSocket };
    const socket = (await connect(target)) as TLSSocket;
    const code = socket.authorized ? null : pinRefusal(socket, pins);
    if (!code) return socket;
    socket.destroy();
    throw Object.assign(new Error(code), { code });
  };
}

function pinRefusal(socket: TLSSocket, pins: readonly X509Certificate[]): string | null {
  const shown = socket.getPeerX509Certificate();
  const pin = shown && pins.find(({ raw }) => raw.equals(shown.raw));
  if (!pin) return 'NOT_THE_PINNED_CERTIFICATE';
  return Date.parse(pin.validTo) > Date.now() ? null : 'CERT_HAS_EXPIRED';
}
