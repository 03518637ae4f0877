export function slugOf(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const slug = plain
    .match(/[a-z0-9]+/g)
    ?.join('-')
    .slice(0, 64)
    .replace(/-$/, '');
  // A name in another script has no letter that a slug may hold.
  return slug ?? (name.trim() && 'agent');
}
