const MAX_LENGTH = 4000;

/** Whatever a card posted, as text of a bounded length. */
export function quote(value: unknown, indent?: number): string {
  let text: string;
  try {
    text = JSON.stringify(value, null, indent) ?? String(value);
  } catch (error) {
    // postMessage also carries cycles and big integers.
    text = String(error);
  }
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}

/** A name that a card supplied. */
export function nameOf(value: unknown, maxLength = 200): string {
  return typeof value === 'string' ? value.slice(0, maxLength) : '';
}
