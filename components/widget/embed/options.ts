import { parseColor } from '../colors';

export interface Options {
  webChatId: string;
  /** By default, where the script came from. */
  baseUrl?: string;
  primaryColor?: string;
  theme?: string;
  /** A language tag. By default the page's `lang`, and then the browser's languages. */
  locale?: string;
  token?: string | null;
  /** Answers a fresh token, or null when nobody is signed in. */
  getToken?: () => string | null | undefined | Promise<string | null | undefined>;
  /** The same without code: a POST to it answers `{widgetToken}`, or 401 when nobody is signed in. */
  tokenUrl?: string;
}

export function complain(problem: unknown): void {
  // oxlint-disable-next-line no-console -- the only way to reach the developer of the host page
  console.error('Patchbay:', problem);
}

/** A template that has no token to print leaves the attribute empty. */
export function cleanToken(token: string | null | undefined): string | null {
  return token?.trim() || null;
}

export function tokenSourceOf({ getToken, tokenUrl }: Options): Options['getToken'] {
  if (getToken || !tokenUrl) return getToken;
  return async () => {
    const response = await fetch(tokenUrl, { method: 'POST', signal: AbortSignal.timeout(15_000) });
    if (response.status === 401) return null;
    if (!response.ok) throw new Error(`${tokenUrl} answered ${response.status}.`);
    return ((await response.json()) as { widgetToken?: string | null }).widgetToken;
  };
}

/** Any opaque CSS colour, as `#rrggbb`. */
export function hexOf(color = ''): string | null {
  const brush = color.trim() && document.createElement('canvas').getContext('2d');
  if (!brush) return null;
  brush.fillStyle = 'transparent';
  brush.fillStyle = parseColor(color) ?? color;
  const hex = parseColor(brush.fillStyle);
  if (hex) return hex;
  complain(`primaryColor "${color}" is not an opaque colour such as #4f46e5, so it is ignored.`);
  return null;
}
