import { networkOrigin } from '../links';

/** The directives that an allowed origin widens, as a browser names them in a violation. */
const WIDENED = /^(script|style|img|media|font|connect)-src/;

/** The origin to name for a CSP violation. Null when allowing one would change nothing, as for a frame or `eval`. */
export function blockedOrigin({ url, directive }: Record<string, unknown>): string | null {
  return typeof directive === 'string' && WIDENED.test(directive) ? networkOrigin(url) : null;
}
