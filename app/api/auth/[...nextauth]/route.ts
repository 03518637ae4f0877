import type { NextRequest } from 'next/server';
import { createAuth } from '@/lib/console/auth';

/** Auth.js redirects to the address that it believes it has, which is wrong behind a proxy. */
function withRelativeLocation(response: Response, ownOrigin: string): Response {
  const target = URL.parse(response.headers.get('location') ?? '');
  if (target?.origin !== ownOrigin) return response;
  const headers = new Headers(response.headers);
  headers.set('location', target.pathname + target.search);
  return new Response(null, { status: response.status, headers });
}

async function handle(request: NextRequest): Promise<Response> {
  let wait: number | undefined;
  const response = await createAuth((seconds) => (wait = seconds)).handlers.POST(request);
  if (wait === undefined) return withRelativeLocation(response, request.nextUrl.origin);
  return Response.json(
    { code: 'TOO_MANY_REQUESTS', message: `Too many attempts. Try again in ${wait} seconds.` },
    { status: 429, headers: { 'retry-after': String(wait) } },
  );
}

export { handle as GET, handle as POST };
