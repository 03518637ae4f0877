import { sandboxHeaders } from '@/components/cards/sandbox/headers';
import { WRAPPER_PAGE } from '@/components/cards/sandbox/wrapper-page';

/** The same for everyone and empty until a host fills it, so it needs no session. */
export function GET(): Response {
  return new Response(WRAPPER_PAGE, { headers: sandboxHeaders([]) });
}
