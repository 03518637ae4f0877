/** Reads "1000", "1,000", "1 000" and full-width digits. A blank is not zero, and "1,5" is not fifteen. */
export function wholeNumberIn(text: string): number | undefined {
  const plain = text.normalize('NFKC').trim();
  return /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(plain) ? Number(plain.replaceAll(/\D/g, '')) : undefined;
}
