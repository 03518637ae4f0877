import { NetworkError } from './network-error';

const MAX_REDIRECTS = 5;
/** These say that the request was not acted on. After a 302 or 303 it may have been. */
const MOVED = new Set([301, 307, 308]);

export const isRedirect = (status: number): boolean => MOVED.has(status) || status === 302 || status === 303;

/** Where to send the request again. Throws when that would not be safe. */
export function redirectTarget(
  from: URL,
  location: string,
  { status, method, followed }: { status: number; method: string; followed: number },
): URL {
  const mayResend = method === 'GET' || MOVED.has(status);
  const stop = (why: string): NetworkError =>
    new NetworkError('redirect', `${from.origin} ${why}`, !mayResend);
  const target = URL.parse(location, from.href);
  if (!target) throw stop('redirects to something that is not a URL.');
  if (target.origin !== from.origin) {
    throw stop(
      `redirects to another origin, ${target.origin}. That is never followed: if it is right, use it as the URL.`,
    );
  }
  if (!mayResend) throw stop('redirects to a page, perhaps for signing in, instead of replying.');
  if (followed === MAX_REDIRECTS) throw stop(`redirects more than ${MAX_REDIRECTS} times.`);
  return target;
}
