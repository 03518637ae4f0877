import { z } from 'zod';
import { secrecyOf } from '@/lib/calls/rules/secrets';
import { resolveHeaders } from '@/lib/features/tools/headers';
import { parseUrl } from '@/lib/features/urls';
import { fieldError } from '@/lib/platform/errors';
import { parseExact, stringifyExact } from '@/lib/platform/exact-json';
import { GuardedHttp } from '@/lib/platform/http/client';
import { isTooDeep } from '@/lib/platform/limits';
import { readSettings, type Environment } from '@/lib/platform/settings';
import { LOOPBACK } from './checks/traits';
import { diagnose } from './diagnose';
import type { CallWish, Patient } from './patient';
import { printableJson } from './safe-text';
import { renderReport, type Screen } from './terminal';

export interface DoctorOptions {
  header?: string[];
  json?: boolean;
  call?: string;
  arguments?: string;
  timeout?: string;
  allowOrigin?: string[];
  clientId?: string;
}

const DEFAULT_SECONDS = '30';

function headersIn(lines: string[]): Record<string, string> {
  const entries = lines.map((line): [string, string] => {
    const [, name, value] = /^\s*([^\s:]+)\s*:(.*)$/s.exec(line) ?? [];
    // The line is not quoted, because it may be a bare secret.
    if (!name || value === undefined) throw fieldError('header', 'Give each --header as "Name: value".');
    return [name, value];
  });
  const headers = Object.fromEntries(entries);
  if (Object.keys(headers).length < entries.length)
    throw fieldError('header', 'A --header is given twice. Keep one.');
  return headers;
}

function callIn({ call: name, arguments: json }: DoctorOptions): CallWish | undefined {
  if (name === undefined) {
    if (json !== undefined)
      throw fieldError('arguments', 'Name the server tool for --arguments with --call.');
    return undefined;
  }
  try {
    const args = z
      .record(z.string(), z.unknown())
      .refine((value) => !isTooDeep(value))
      .parse(parseExact(json ?? '{}'));
    return { name: name.trim(), arguments: args };
  } catch {
    throw fieldError('arguments', `Give --arguments as a JSON object, such as '{"order_id": "A-1001"}'.`);
  }
}

function originIn(text: string): string {
  const { origin } = parseUrl(text.trim(), 'allowOrigin');
  return decodeURIComponent(origin);
}

function patientOf(given: string, options: DoctorOptions): Omit<Patient, 'http'> {
  const url = parseUrl(given.trim(), 'url');
  const headers = resolveHeaders(headersIn(options.header ?? []), url, undefined, {
    field: 'header',
    hasVariables: true,
  });
  const { data: seconds } = z.coerce
    .number()
    .min(1)
    .max(600)
    .safeParse(options.timeout ?? DEFAULT_SECONDS);
  if (!seconds) throw fieldError('timeout', 'Give --timeout in seconds, from 1 to 600.');
  const secrecy = secrecyOf({ url, headers });
  return {
    url,
    headers,
    authSubject: 'shared',
    registry: { oauthClientId: options.clientId, cspAllowedOrigins: options.allowOrigin?.map(originIn) },
    timeoutMs: Math.round(seconds * 1000),
    secrecy: () => secrecy,
    call: callIn(options),
  };
}

/** The doctor with no instance. Throws `PatchbayError` or `StartError` for input that it cannot use. */
export async function runDoctor(
  url: string,
  options: DoctorOptions,
  { PATCHBAY_INTERNAL_CIDRS }: Environment,
  screen: Screen,
): Promise<{ ok: boolean; output: string }> {
  const patient = patientOf(url, options);
  // The author's shell may hold settings of their own server, such as PORT, so no other is read.
  const listed = readSettings({ PATCHBAY_INTERNAL_CIDRS }).PATCHBAY_INTERNAL_CIDRS;
  // A server elsewhere must not be able to point discovery at this machine.
  const isOwn = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(patient.url.hostname);
  const http = new GuardedHttp({ internalNetworks: isOwn ? [...LOOPBACK, ...listed] : listed });
  const report = await diagnose({ ...patient, http }).finally(() => http.close());
  const output = options.json ? printableJson(stringifyExact(report, 2)) : renderReport(report, screen);
  return { ok: report.ok, output };
}
