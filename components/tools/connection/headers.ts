export const AUTH_KINDS = ['none', 'bearer', 'apiKey', 'custom'] as const;

export interface HeaderRow {
  name: string;
  value: string;
}

/** What was typed under each preset, so that looking at another one loses nothing. */
export interface HeaderDraft {
  kind: (typeof AUTH_KINDS)[number];
  token: string;
  apiKey: HeaderRow;
  rows: HeaderRow[];
}

/** Header names with their values, or with the mask for those that are stored. */
export type HeaderSet = Record<string, string>;

export interface HeaderProblem {
  key: 'noToken' | 'noName' | 'noValue' | 'twice';
  name: string;
}

export const BLANK_ROW: HeaderRow = { name: '', value: '' };

export function draftOf(stored: HeaderSet): HeaderDraft {
  const rows = Object.keys(stored).map((name) => ({ name, value: '' }));
  return {
    kind: rows.length > 0 ? 'custom' : 'none',
    token: '',
    apiKey: { name: 'X-API-Key', value: '' },
    rows: rows.length > 0 ? rows : [BLANK_ROW],
  };
}

const keyOf = (name: string): string => name.trim().toLowerCase();

export function maskFor(name: string, kept: HeaderSet): string | undefined {
  return Object.entries(kept).find(([stored]) => keyOf(stored) === keyOf(name))?.[1];
}

function typedRows({ kind, token, apiKey, rows }: HeaderDraft): HeaderRow[] {
  const bare = token.trim().replace(/^bearer(\s+|$)/i, '');
  return {
    none: [],
    bearer: [{ name: 'Authorization', value: bare && `Bearer ${bare}` }],
    apiKey: [apiKey],
    custom: rows.filter(({ name, value }) => (name + value).trim()),
  }[kind];
}

/** A value that was left empty stands for the stored one, where `kept` has it. */
function filledRows(draft: HeaderDraft, kept: HeaderSet): HeaderRow[] {
  return typedRows(draft).map(({ name, value }) => ({
    name: name.trim(),
    value: value.trim() || (maskFor(name, kept) ?? ''),
  }));
}

export function headersOf(draft: HeaderDraft, kept: HeaderSet): HeaderSet {
  return Object.fromEntries(filledRows(draft, kept).map(({ name, value }) => [name, value]));
}

/** What would be lost or unclear once the rows are an object. The server checks the rest. */
export function problemOf(draft: HeaderDraft, kept: HeaderSet): HeaderProblem | undefined {
  const seen = new Set<string>();
  for (const { name, value } of filledRows(draft, kept)) {
    if (!name) return { key: 'noName', name };
    if (!value) return { key: draft.kind === 'bearer' ? 'noToken' : 'noValue', name };
    if (seen.has(keyOf(name))) return { key: 'twice', name };
    seen.add(keyOf(name));
  }
  return undefined;
}

/** The same headers for a preview, which masks all but the variables anyway. So no typed secret leaves the page. */
export function withoutSecrets(headers: HeaderSet, kept: HeaderSet): HeaderSet {
  const outline = (value: string): string =>
    value
      .split(/(\{\{[^{}]*\}\})/)
      .map((piece, index) => (index % 2 ? piece : piece && 'x'))
      .join('');
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [
      name,
      value === maskFor(name, kept) ? value : outline(value),
    ]),
  );
}
