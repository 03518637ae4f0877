import type { z } from 'zod';

/** How zod begins a message that no schema has replaced. */
const ZODS_OWN = /^(Too (big|small)|Invalid)\b/;

function bound(origin: string, side: 'least' | 'most', limit: number | bigint): string {
  if (origin === 'string')
    return side === 'least' ? `Use at least ${limit} characters.` : `Use at most ${limit} characters.`;
  if (origin === 'array') return side === 'least' ? `Give at least ${limit}.` : `Give at most ${limit}.`;
  return side === 'least' ? `Give a number of at least ${limit}.` : `Give a number of at most ${limit}.`;
}

/** zod words its messages for programmers. These are for whoever filled in the form, and can be translated. */
export function plainIssue(issue: z.core.$ZodIssue): string {
  if (issue.message.endsWith('received undefined')) return 'This is required.';
  if (!ZODS_OWN.test(issue.message)) return issue.message;
  switch (issue.code) {
    case 'too_big':
      return bound(issue.origin, 'most', issue.maximum);
    case 'too_small':
      if (issue.origin === 'string' && issue.minimum === 1) return 'This is required.';
      return issue.inclusive === false
        ? `Give a number above ${issue.minimum}.`
        : bound(issue.origin, 'least', issue.minimum);
    case 'invalid_value':
      return `Give one of ${issue.values.map((value) => JSON.stringify(value)).join(', ')}.`;
    case 'invalid_type':
      if (issue.expected === 'int') return 'Give a whole number.';
      return issue.expected === 'number' ? 'Give a number.' : `Give a value of the type ${issue.expected}.`;
    case 'invalid_union':
      return 'This is not valid.';
    default:
      return `This is not valid (${issue.message}).`;
  }
}
