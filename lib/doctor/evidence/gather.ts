import { staticHeaders } from '@/lib/calls/rules/headers';
import { Questions } from '@/lib/mcp/questions';
import type { McpSession } from '@/lib/mcp/session';
import type { ServerListing, ServerToolDefinition } from '@/lib/mcp/types';
import { isLoopback, mayWrite } from '../checks/traits';
import type { CallAnswer, Patient } from '../patient';
import { attempt, type Attempt } from './attempt';
import { gatherCards, type CardEvidence } from './cards';
import { gatherOAuth, type OAuthEvidence } from './oauth';
import { probeProtocol, type ProtocolEvidence } from './protocol';
import { listsFor, visit, type Visit } from './visit';

/** Only ever the value of a header. */
const FOREIGN_ORIGIN = 'https://doctor.invalid';

export type CallEvidence = CallAnswer & { name: string; definition: ServerToolDefinition | undefined };

/** All that the checks go by. A part is absent when what comes before it failed. */
export interface Evidence {
  patient: Patient;
  addresses: Attempt<string[]>;
  /** The TLS version, or null for plain HTTP. */
  handshake?: Attempt<string | null>;
  /** With the static headers alone, as when a tool is saved. */
  asSaved?: Visit;
  /** The same, or the signed-in visit where there is one. */
  asUsed?: Visit;
  protocol?: ProtocolEvidence;
  oauth?: OAuthEvidence;
  listing?: ServerListing;
  /** Who gets the catalog. Asked only when it has server tools that write. */
  audience?: 'anyone' | 'local' | 'authenticated';
  call?: CallEvidence;
  cards?: CardEvidence[];
  unreadCards?: number;
}

async function audienceOf({ patient, addresses, oauth }: Evidence): Promise<Evidence['audience']> {
  const { href } = patient.url;
  const hasKeyInUrl = patient.secrecy().result.text(href) !== href;
  if (hasKeyInUrl || oauth?.discovery || !(await listsFor(patient, {}))) return 'authenticated';
  // On loopback, the strangers are web pages that the author has open.
  const isLocal =
    addresses.value?.every(isLoopback) && !(await listsFor(patient, { origin: FOREIGN_ORIGIN }));
  return isLocal ? 'local' : 'anyone';
}

async function callAsAsked(
  patient: Patient,
  session: McpSession,
  { definitions }: ServerListing,
): Promise<CallEvidence | undefined> {
  if (!patient.call) return undefined;
  const { name, arguments: args, send } = patient.call;
  const definition = definitions.find((listed) => listed.name === name);
  if (send) return { name, definition, ...(await send()) };
  if (!definition) return { name, definition, problem: 'refused', detail: '' };
  const { value, failure } = await attempt(patient, session.call(definition, args, {}));
  if (failure)
    return { name, definition, problem: 'failed', detail: failure.explain(patient.secrecy().log.text) };
  if (!(value instanceof Questions)) return { name, definition, result: value };
  const detail = Object.values(value.asked)
    .map(({ message }) => message)
    .join(' ');
  return { name, definition, problem: 'asks', detail };
}

async function gatherInSession(patient: Patient, { opened, listed }: Visit): Promise<Partial<Evidence>> {
  if (opened.failure || listed.failure) return {};
  const listing = listed.value;
  const call = await callAsAsked(patient, opened.value, listing);
  const result = call && 'result' in call && !call.result.isError ? call.result : undefined;
  return { listing, call, ...(await gatherCards(patient, opened.value, listing.definitions, result)) };
}

/** Everything that touches the network happens here, once. */
export async function gatherEvidence(patient: Patient): Promise<Evidence> {
  const { http, url, signedIn } = patient;
  const addresses = await attempt(patient, http.resolve(url));
  if (addresses.failure) return { patient, addresses };
  const handshake = await attempt(patient, http.handshake(url));
  if (handshake.failure) return { patient, addresses, handshake };

  const saved = { headers: staticHeaders(patient.headers) };
  const asSaved = await visit(patient, saved);
  if (signedIn) await asSaved.opened.value?.close();
  const asUsed = signedIn ? await visit(patient, signedIn) : asSaved;
  // The session ends before the probes begin, because some servers hold only one at a time.
  const inSession = await gatherInSession(patient, asUsed).finally(() => asUsed.opened.value?.close());

  const { failure } = asUsed.opened;
  const protocol = await probeProtocol(patient, signedIn ?? saved, asUsed);
  const oauth = !failure || failure.kind === 'unauthorized' ? await gatherOAuth(patient) : undefined;
  const known = { patient, addresses, handshake, asSaved, asUsed, protocol, oauth, ...inSession };
  return known.listing?.definitions.some(mayWrite) ? { ...known, audience: await audienceOf(known) } : known;
}
