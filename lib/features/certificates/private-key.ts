/** The browser asks too, so that a key pasted by mistake never leaves it. */
export function holdsKey(text: string): boolean {
  return /PRIVATE\s*KEY\s*-/i.test(text);
}
