import type { NextRequest } from 'next/server';
import { isApiError } from '@/lib/console/errors';
import { serverApi } from '@/lib/console/server';

/** The export as a plain link, so that the browser streams it to disk. */
export async function GET(request: NextRequest): Promise<Response> {
  const api = await serverApi();
  try {
    const { body, headers } = await api.executions.export(Object.fromEntries(request.nextUrl.searchParams));
    return new Response(body, { headers: { ...headers, 'cache-control': 'no-store' } });
  } catch (error) {
    if (!isApiError(error)) throw error;
    return Response.json({ code: error.code, message: error.message }, { status: error.status });
  }
}
