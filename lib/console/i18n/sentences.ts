// The server speaks English, to REST, logs and models alike, and stores what it said. This finds the
// templates of messages/en/errors.json in such a text, so that a page can show it in another language.

interface Template {
  key: string;
  /** What stands before, between and after the arguments. */
  literals: string[];
  names: string[];
}

export interface Sentence {
  /** The field that an input error names before its sentence, as in `name: Enter a name.` */
  prefix: string;
  key: string;
  values: Record<string, string>;
}

export interface Reading {
  sentences: Sentence[];
  /** From the first unknown sentence on. It is somebody else's text, even where it sounds like Patchbay's. */
  rest: string;
}

/** A full stop within quotes or brackets ends nothing. The bounds keep the scan linear. */
const SENTENCE_END = /"[^"]{0,600}"|\([^()]{0,600}\)|(\.)\s+/g;
const FIELD_PREFIX = /^[\w.-]{1,200}: /;
const SHAPES: Record<string, RegExp> = { origin: /^\S+$/, count: /^[\d.,-]+$/ };

function templateOf([key, text]: [string, string]): Template {
  const pieces = text.split(/\{(\w+)\}/);
  return {
    key,
    literals: pieces.filter((_, index) => index % 2 === 0),
    names: pieces.filter((_, index) => index % 2 === 1),
  };
}

/** Each argument ends at the first place where it can, so nothing is tried twice. */
function valuesIn(
  text: string,
  { literals: [first = '', ...others], names }: Template,
): Sentence['values'] | null {
  if (!text.startsWith(first) || !text.endsWith(others.at(-1) ?? '')) return null;
  const values: Sentence['values'] = {};
  let at = first.length;
  for (const [index, name] of names.entries()) {
    const next = others[index] ?? '';
    const end = index === names.length - 1 ? text.length - next.length : text.indexOf(next, at);
    const value = text.slice(at, end);
    if (end < at || SHAPES[name]?.test(value) === false) return null;
    values[name] = value;
    at = end + next.length;
  }
  return at === text.length ? values : null;
}

export function splitSentences(text: string): string[] {
  const ends = [...text.matchAll(SENTENCE_END)].flatMap((hit) => (hit[1] ? hit.index + hit[0].length : []));
  return [0, ...ends].map((start, index) => text.slice(start, ends[index])).filter(Boolean);
}

export function createReader(english: Record<string, string>): (text: string) => Reading {
  const fixedLength = ({ literals }: Template): number => literals.join('').length;
  const templates = Object.entries(english)
    .map(templateOf)
    .toSorted((a, b) => fixedLength(b) - fixedLength(a));

  function recognize(sentence: string, remainder: string): (Sentence & { isLast: boolean }) | undefined {
    for (const prefix of new Set([FIELD_PREFIX.exec(sentence)?.[0] ?? '', ''])) {
      for (const template of templates) {
        // A template that ends in an argument quotes someone, up to the end of the text.
        const isLast = template.literals.at(-1) === '';
        const values = valuesIn((isLast ? remainder : sentence).slice(prefix.length), template);
        if (values) return { prefix, key: template.key, values, isLast };
      }
    }
    return undefined;
  }

  return (text) => {
    const sentences: Sentence[] = [];
    let rest = text;
    for (const sentence of splitSentences(text)) {
      const found = recognize(sentence.trimEnd(), rest);
      if (!found) break;
      sentences.push(found);
      if (found.isLast) return { sentences, rest: '' };
      rest = rest.slice(sentence.length);
    }
    return { sentences, rest };
  };
}
