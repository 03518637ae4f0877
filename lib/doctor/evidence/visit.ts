import { timedOut } from '@/lib/mcp/failure';
import { listTools } from '@/lib/mcp/list-tools';
import { McpSession } from '@/lib/mcp/session';
import type { ServerListing } from '@/lib/mcp/types';
import { unlessAborted } from '@/lib/platform/abort';
import type { Access, Patient } from '../patient';
import { attempt, type Attempt } from './attempt';

const LISTING_MS = 60_000;

export interface Visit {
  opened: Attempt<McpSession>;
  listed: Attempt<ServerListing>;
  /** The entries of `tools/list` as they came, before listing forgave anything. */
  entries: unknown[];
  openMs: number;
  listMs: number;
}

/** Opens a session and lists, as the pipeline does. The caller closes the session. */
export async function visit(patient: Patient, access: Access): Promise<Visit> {
  const { http, url, timeoutMs } = patient;
  const entries: unknown[] = [];
  const startedAt = performance.now();
  const opened = await attempt(patient, McpSession.open(http, { url, ...access, timeoutMs }));
  const openMs = performance.now() - startedAt;
  if (opened.failure) return { opened, listed: opened, entries, openMs, listMs: 0 };

  const session = opened.value;
  const listingMs = Math.max(LISTING_MS, timeoutMs);
  const deadline = AbortSignal.timeout(listingMs);
  const listing = listTools({
    origin: session.origin,
    isModern: session.isModern,
    async listPage(cursor) {
      const page = await session.listPage(cursor);
      for (const entry of page.tools) entries.push(entry);
      return page;
    },
  });
  const listed = await attempt(
    patient,
    unlessAborted(listing, deadline).then(
      (found) => patient.secrecy().result.value(found),
      (error: unknown) => Promise.reject(deadline.aborted ? timedOut(url.origin, listingMs) : error),
    ),
  );
  return { opened, listed, entries, openMs, listMs: performance.now() - startedAt - openMs };
}

/** Whether a stranger who sends these headers gets the catalog. */
export async function listsFor(patient: Patient, headers: Access['headers']): Promise<boolean> {
  const { opened, listed } = await visit(patient, { headers });
  await opened.value?.close();
  return !listed.failure;
}
