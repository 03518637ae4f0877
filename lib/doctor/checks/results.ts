import { modelTextOf } from '@/lib/chat/results/model-text';
import type { CallResult } from '@/lib/mcp/types';
import { LIMITS } from '@/lib/platform/limits';
import type { Evidence } from '../evidence/gather';
import {
  failure,
  NOT_REACHED,
  unseen,
  warning,
  type CheckId,
  type Checks,
  type Outcome,
  type Skipped,
} from './check';

// A page token or an idempotency key is no secret, so the names are spelled out.
const SECRET_FIELD =
  /(password(hash)?|passwd|secret(key)?|(api|private|access)key|(access|refresh|auth|id|session|bearer|api)token|^authorization|^token|^cookie|connectionstring)$/;
const SECRET_TEXT =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY|\beyJ[\w-]{8,400}\.eyJ[\w-]{8}|\b(sk|rk)[-_](live|test|proj|ant)[-_][\w-]{12}|\bsk-\w{20}|\bgh[pousr]_\w{30}|\bxox[abp]-[\w-]{10}|\bAKIA[A-Z0-9]{16}|\bBearer [\w.~+/-]{20}|:\/\/[\w.-]{1,64}:[^\s@/]{3,128}@/;
const DEBUG_FIELD =
  /^(debug(info|log|data)?|stack(trace)?|traceback|backtrace|(raw)?sql(query)?|raw(request|response)|internal)$/;
const DEBUG_TEXT = /\n {2,8}at .{1,200}:\d+:\d+|Traceback \(most recent call last\)/;

interface Field {
  path: string;
  /** In lower case, with nothing between its words. */
  name: string;
  value: unknown;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Every value that the model reads, also inside text that is JSON. */
function fieldsOf({ content, structuredContent }: CallResult): Field[] {
  const texts = content.flatMap((block) => (block.type === 'text' ? [parsed(block.text)] : []));
  const fields: Field[] = [
    { path: 'structuredContent', name: '', value: structuredContent },
    ...texts.map((value) => ({ path: 'content', name: '', value })),
  ];
  for (const { path, value } of fields) {
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, inner] of Object.entries(value)) {
      const name = key.toLowerCase().replace(/[^a-z]/g, '');
      fields.push({ path: Array.isArray(value) ? path : `${path}.${key}`, name, value: inner });
    }
  }
  return fields;
}

/** Where the result has such a field or such text. Never the value, which may be the very secret. */
function placesOf(result: CallResult, isSuspect: (field: Field) => boolean, text: RegExp): string {
  const found = fieldsOf(result).filter(
    (field) => isSuspect(field) || (typeof field.value === 'string' && text.test(field.value)),
  );
  return [...new Set(found.map(({ path }) => (text.test(path) ? path.split('.')[0] : path)))].join(', ');
}

export function notCalled(evidence: Evidence): Skipped {
  if (!evidence.listing) return unseen(evidence);
  return evidence.call ? NOT_REACHED : { skipped: 'noCall' };
}

function withResult<Id extends CheckId>(
  check: (result: CallResult, subject: string, evidence: Evidence) => Outcome<Id>,
): (evidence: Evidence) => Outcome<Id> {
  return (evidence) => {
    const { call } = evidence;
    return call && 'result' in call ? check(call.result, call.name, evidence) : notCalled(evidence);
  };
}

export const resultChecks = {
  call(evidence) {
    const { call, patient } = evidence;
    if (!call)
      return patient.call && !evidence.listing
        ? failure('notMade', { subject: patient.call.name })
        : notCalled(evidence);
    const subject = call.name;
    if (!call.definition) return failure('unknown', { subject });
    if ('problem' in call)
      return (call.problem === 'asks' ? warning : failure)(call.problem, { subject, detail: call.detail });
    if (!call.result.isError) return { passed: { name: subject } };
    const said = call.result.content.find((block) => block.type === 'text')?.text;
    const mayLeak = placesOf(call.result, isSecretField, SECRET_TEXT) !== '';
    return warning('isError', { subject, detail: mayLeak ? undefined : said });
  },

  result_size: withResult<'result_size'>((result, subject, { call }) => {
    const definition = call?.definition ?? { name: subject, inputSchema: { type: 'object' } };
    const bytes = Buffer.byteLength(modelTextOf(result, definition));
    const values = { kilobytes: Math.ceil(bytes / 102.4) / 10 };
    return bytes > LIMITS.loggedBytes ? warning('large', { subject, values }) : { passed: values };
  }),

  result_secrets: withResult<'result_secrets'>((result, subject, { patient }) => {
    const json = JSON.stringify(result);
    // The pipeline never hands out a token, so there its echo arrives as the mark.
    const echoes =
      patient.secrecy().result.json(result) !== json ||
      (patient.signedIn?.bearer && json.includes('[redacted]'));
    if (echoes) return warning('echoed', { subject });
    const detail = placesOf(result, isSecretField, SECRET_TEXT);
    return detail ? warning('found', { subject, detail }) : [];
  }),

  result_debugging: withResult<'result_debugging'>((result, subject) => {
    const detail = placesOf(
      result,
      ({ name, value }) => DEBUG_FIELD.test(name) && !!value && value !== true,
      DEBUG_TEXT,
    );
    return detail ? warning('found', { subject, detail }) : [];
  }),
} satisfies Checks;

function isSecretField({ name, value }: Field): boolean {
  return SECRET_FIELD.test(name) && typeof value === 'string' && /[a-z0-9]/i.test(value);
}
