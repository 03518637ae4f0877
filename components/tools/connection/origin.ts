/** The origin of a URL as people type it, where no scheme means https. Null while it is no URL yet. */
export function originOf(typed: string): string | null {
  const text = typed.trim();
  return URL.parse(text.includes('://') ? text : `https://${text}`)?.origin ?? null;
}
