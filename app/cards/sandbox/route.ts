import { sandboxHeaders } from '@/components/cards/sandbox/headers';
import { WRAPPER_PAGE } from '@/components/cards/sandbox/wrapper-page';
import { consoleHost } from '@/lib/api/console-host';
import { signedPolicyIn } from '@/lib/chat/sandbox-path';

/** Empty until a host fills it, so it needs no session. */
export function GET(request: Request): Response {
  const policy = signedPolicyIn(consoleHost().sessionSecret, new URL(request.url).searchParams);
  return new Response(WRAPPER_PAGE, { headers: sandboxHeaders(policy) });
}
