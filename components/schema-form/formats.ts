import type { FormField } from './fields';

const DATE = /^\d{4}-\d\d-\d\d$/;
const DATE_TIME = /^\d{4}-\d\d-\d\d[t ]\d\d:\d\d:\d\d(\.\d+)?(z|[+-]\d\d:\d\d)$/i;

/** The formats that MCP allows in a server's form. Loose, because the server has the last word. */
const FITS = {
  email: (text: string) => /^[^\s@]+@[^\s@]+$/.test(text),
  uri: (text: string) => URL.canParse(text),
  date: (text: string) => DATE.test(text),
  'date-time': (text: string) => DATE_TIME.test(text),
};

export type Format = keyof typeof FITS;

export function formatOf({ kind, schema: { format } }: FormField): Format | undefined {
  return kind === 'text' && typeof format === 'string' && Object.hasOwn(FITS, format)
    ? (format as Format)
    : undefined;
}

export function brokenFormat(field: FormField, text: string): Format | undefined {
  const format = formatOf(field);
  return format && !FITS[format](text) ? format : undefined;
}

/** A moment as `datetime-local` shows it: on the reader's clock, with no zone. */
export function toLocalTime(moment: string): string {
  const date = new Date(moment);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** What it cannot convert comes back as it is, to be refused by its format. */
export function fromLocalTime(local: string): string {
  const date = new Date(local);
  return Number.isNaN(date.getTime()) ? local : date.toISOString();
}
