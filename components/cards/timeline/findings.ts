import { blockedOrigin } from '../sandbox/violations';
import { USER_DENIED } from '../types';
import { nameOf, quote } from './quote';
import type { Finding, FindingKind, Wire } from './types';

const METHOD_NOT_FOUND = -32601;

function finding(level: Finding['level'], kind: FindingKind, subject = '', evidence?: string): Finding {
  return { level, kind, subject, evidence };
}

export interface Asked {
  request: Wire;
  userGesture: boolean;
}

/** What is wrong with one request of a card, going by the host's answer. */
export function judgeAnswer({ request, userGesture }: Asked, { result, error }: Wire): Finding | null {
  const method = nameOf(request.method);
  const evidence = `→ ${quote(request)}\n← ${error ? nameOf(error.message, 2000).replaceAll(/\s+/g, ' ') : quote(result)}`;
  const failure = (kind: FindingKind, subject = method): Finding =>
    finding('failure', kind, subject, evidence);
  const warning = (kind: FindingKind): Finding => finding('warning', kind, method, evidence);

  if (error?.code === METHOD_NOT_FOUND) return warning('unknown_method');
  if (error?.code === USER_DENIED) return null;
  if (error?.data?.code) {
    const subject = nameOf(request.params?.name ?? request.params?.uri) || method;
    return failure(error.data.code === 'TOOL_NOT_ALLOWED' ? 'refused_call' : 'failed_call', subject);
  }
  if (method === 'ui/initialize' && error) return failure('bad_initialize');
  if (method === 'ui/message' && (error || result?.isError)) return failure('bad_message');
  if (error) return failure('bad_request');
  if (!userGesture && (method === 'ui/message' || method === 'ui/open-link')) return warning('no_gesture');
  return method === 'ui/open-link' && result?.isError ? failure('refused_link') : null;
}

export function judgeViolation(violation: Record<string, unknown>): Finding {
  const [url, directive] = [nameOf(violation.url), nameOf(violation.directive)];
  const origin = blockedOrigin(violation);
  const evidence = `${directive} ${url}`;
  if (origin) return finding('failure', 'blocked_origin', nameOf(origin), evidence);
  return finding('failure', 'blocked_always', url === 'eval' ? url : directive, evidence);
}

/** What is known of a card so far. */
export interface Progress {
  initialize: 'unsent' | 'sent' | 'answered';
  hasInitialized: boolean;
  hasSize: boolean;
  /** A size report without a height that could be used. */
  badSize?: string;
  isSettled: boolean;
  isBlank: boolean;
  /** It names `__MCP_INITIAL_RENDER_DATA__`, and so can have its result without a handshake. */
  readsHead: boolean;
}

function judgeSilence({
  initialize,
  hasInitialized,
  hasSize,
  badSize,
  isBlank,
  readsHead,
}: Progress): Finding[] {
  const hasResult = hasInitialized || (readsHead && !isBlank);
  const level = hasResult ? 'warning' : 'failure';
  return [
    initialize === 'unsent' && finding(level, 'no_initialize'),
    initialize === 'answered' && !hasInitialized && finding(level, 'no_initialized'),
    hasResult && !hasSize && finding('warning', 'no_size', '', badSize),
  ].filter((found) => found !== false);
}

/** All findings as they stand, failures first. One about a message that never came goes when it does. */
export function judgeCard(progress: Progress, seen: Finding[]): Finding[] {
  const isBroken = progress.isBlank || seen.some(({ kind }) => kind === 'script_error');
  const stands = ({ kind, subject }: Finding): boolean => {
    if (kind === 'bad_initialize') return progress.initialize !== 'answered';
    // Libraries, the official SDK's among them, try `eval` once and do without it.
    return kind !== 'blocked_always' || subject !== 'eval' || isBroken;
  };
  const all = [...seen.filter(stands), ...(progress.isSettled ? judgeSilence(progress) : [])];
  const failures = all.filter(({ level }) => level === 'failure');
  if (progress.isBlank && failures.length === 0) failures.push(finding('failure', 'blank'));
  return [...failures, ...all.filter(({ level }) => level === 'warning')];
}
