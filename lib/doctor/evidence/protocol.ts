import { transportOf } from '@/lib/mcp/transport-kind';
import type { Access, Patient } from '../patient';
import { CARD_REVISION, greet, type Greeting } from './greeting';
import type { Visit } from './visit';

export const OLDER_REVISION = '2025-06-18';
export const NO_SUCH_REVISION = '1999-01-01';

export interface ProtocolEvidence extends Greeting {
  /** What the server answers when asked for `OLDER_REVISION`, and for `NO_SUCH_REVISION`. */
  echoes?: { older: string | undefined; unknown: string | undefined };
  /** The URL failed, but speaks the transport that it does not select. */
  speaksOtherTransport?: boolean;
  /** The URL failed, but this one below it answers. */
  nearby?: URL;
}

/** Asks what a session cannot show: how a server that works negotiates, or what one that fails would take. */
export async function probeProtocol(
  patient: Patient,
  access: Access,
  visit: Visit,
): Promise<ProtocolEvidence> {
  const { url } = patient;
  const { opened } = visit;
  const kind = opened.failure?.kind;
  if (kind && !['status', 'protocol', 'application', 'unauthorized', 'timeout'].includes(kind))
    return { answer: null, movedTo: null };

  const greeting = await greet(patient, access);
  if (greeting.answer && opened.value) {
    const echoOf = async (revision: string): Promise<string | undefined> =>
      (await greet(patient, access, { revision })).answer?.protocolVersion;
    const isCurrent = greeting.answer.protocolVersion >= CARD_REVISION;
    const older = isCurrent ? await echoOf(OLDER_REVISION) : undefined;
    return { ...greeting, echoes: { older, unknown: await echoOf(NO_SUCH_REVISION) } };
  }
  if (greeting.answer || opened.value || kind === 'unauthorized') return greeting;

  const transport = transportOf(url) === 'sse' ? 'streamable_http' : 'sse';
  if ((await greet(patient, access, { transport })).answer)
    return { ...greeting, speaksOtherTransport: true };
  if (kind === 'timeout' || /\/(mcp|sse)\/?$/.test(url.pathname)) return greeting;
  const nearby = new URL(url);
  nearby.pathname = `${url.pathname.replace(/\/$/, '')}/mcp`;
  return (await greet(patient, access, { url: nearby })).answer ? { ...greeting, nearby } : greeting;
}
