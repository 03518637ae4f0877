/** PostgreSQL stores neither NUL nor half a surrogate pair. Both become the replacement character. */
export function storableText(text: string): string {
  return (text.includes('\0') ? text.replaceAll('\0', '\uFFFD') : text).toWellFormed();
}
