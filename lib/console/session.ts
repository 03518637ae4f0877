import { decode } from 'next-auth/jwt';
import { cookies } from 'next/headers';
import { consoleHost } from '@/lib/api/console-host';

export const SESSION_COOKIE = 'patchbay.session';

/** The id in this request's session cookie. Whether that session is still alive is for the server to say. */
export async function currentSessionId(): Promise<string | undefined> {
  const token = (await cookies()).get(SESSION_COOKIE)?.value;
  const secret = consoleHost().sessionSecret;
  // An expired or foreign cookie is the same as none.
  const claims = await decode({ token, secret, salt: SESSION_COOKIE }).catch(() => null);
  return claims?.sub;
}
