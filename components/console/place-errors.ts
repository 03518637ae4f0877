export interface PlacedErrors {
  fields: Record<string, string>;
  /** What belongs to no field on screen. */
  form?: string;
}

/** Gives each message to the closest field on screen: `tools.0.toolId` falls back to `tools.0`, then `tools`. */
export function placeErrors(messages: Record<string, string | undefined>, onScreen: string[]): PlacedErrors {
  const longestFirst = onScreen.toSorted((a, b) => b.length - a.length);
  const fields: Record<string, string> = {};
  const unplaced = new Set<string>();
  for (const [path, message] of Object.entries(messages)) {
    if (!message) continue;
    const name = longestFirst.find((field) => path === field || path.startsWith(`${field}.`));
    if (name) fields[name] ??= message;
    else unplaced.add(message);
  }
  return { fields, form: [...unplaced].join(' ') || undefined };
}
