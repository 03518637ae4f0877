import { isDeepStrictEqual } from 'node:util';
import { ORGANIZATION } from '@/lib/calls/identity';
import type { AllowPolicy } from '@/lib/calls/types';
import type { Tool as ToolRow } from '@/lib/platform/database/generated/client';
import { fieldError, isPatchbayError } from '@/lib/platform/errors';
import type { Runtime } from '../runtime';
import { allowlistColumns, isEmptySnapshot, listingOf, withAllowlist } from './allowlist';
import { listingIn, type Checked } from './inspect';
import type { UpdateToolInput } from './schemas';
import { namesIn } from './store';
import type { Target } from './targets';

type StoredList = Pick<ToolRow, 'allowedTools' | 'allowsNone' | 'authSubject' | 'status'>;

interface Edit {
  runtime: Runtime;
  stored: Target;
  row: StoredList;
  input: UpdateToolInput;
  /** The check of a changed connection, if there was one. */
  checked: Checked | undefined;
}

interface Outcome {
  policy: AllowPolicy;
  checked: Checked | undefined;
  columns: Partial<ReturnType<typeof allowlistColumns>> & { allowsNone?: boolean; enabledCount?: number };
}

/** What an update does to the allowlist. Only an allowlist that is really given can enable more. */
export async function editAllowlist(edit: Edit): Promise<Outcome> {
  const { runtime, stored, row, input } = edit;
  const given = allowlistToStore(edit);
  if (given === undefined) {
    // An empty list means "none" for a shared tool and "all" for the others, and a new subject must not flip that.
    const keepsNone =
      (input.authSubject ?? row.authSubject) !== row.authSubject && stored.allowedTools?.size === 0;
    return { policy: stored, checked: edit.checked, columns: keepsNone ? { allowsNone: true } : {} };
  }

  const hasGrant =
    (await runtime.db.grant.findFirst({ where: { toolId: stored.id }, select: { id: true } })) !== null;
  const isKeptEmpty = given?.length === 0 && (hasGrant || stored.registry?.authType === 'oauth');
  const checked = edit.checked ?? (isKeptEmpty ? undefined : await listForAllowlist(edit, given));
  const listing = listingIn(checked);
  const policy = withAllowlist(stored, given, listing);
  // Only a first authorization fills an empty list, and this tool has had its first.
  const isEmptiedForGood = isKeptEmpty && hasGrant && (input.authSubject ?? row.authSubject) === 'shared';
  const allowsNone = isEmptiedForGood || isEmptySnapshot(policy, listing);
  return {
    policy,
    checked,
    columns: { ...allowlistColumns(policy, listing), allowsNone, enabledCount: policy.allowedTools?.size },
  };
}

/** Undefined when nothing is to change, so that a tool that was read can be sent back whole. */
function allowlistToStore({ row, input, checked }: Edit): string[] | null | undefined {
  const given = input.mcpAllowedTools;
  const names = namesIn(row.allowedTools);
  const isSameSubject = (input.authSubject ?? row.authSubject) === row.authSubject;
  const isSame = given === undefined || isDeepStrictEqual(given && new Set(given), names && new Set(names));
  if (!isSame) return given;
  if (names?.length !== 0 || !isSameSubject) return undefined;

  const asksForSnapshot = given !== undefined && input.allowsAll === undefined;
  // A shared tool that was saved while it awaited authorization fills its allowlist when it first connects.
  const connectsAtLast = row.authSubject === 'shared' && !row.allowsNone && listingIn(checked) !== undefined;
  return asksForSnapshot || connectsAtLast ? [] : undefined;
}

/** Enabling needs the definitions to pin. Disabling must work even while the server is down. */
async function listForAllowlist(
  { runtime, stored, row }: Edit,
  given: string[] | null,
): Promise<Checked | undefined> {
  try {
    return {
      status: 'connected',
      listing: listingOf(await runtime.calls.catalog(stored, ORGANIZATION, { fresh: true })),
    };
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    if (row.status === 'needs_authorization') return undefined;
    if (given?.length && given.every((name) => stored.allowedTools?.has(name))) return undefined;
    const message = `Enabling server tools needs the server's catalog, which could not be read. ${error.message}`;
    throw fieldError('mcpAllowedTools', message, 'CONNECTION_FAILED');
  }
}
