import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Runtime } from '@/lib/features/runtime';
import { tokenIn } from '@/lib/features/widget/guests';
import { publicInbox } from '@/lib/features/widget/public-inbox';
import { admitVisitor } from '@/lib/features/widget/visitors';
import { packagePath } from '@/lib/platform/package';
import { ANCESTORS_HEADER, WIDGET_LOCALES_HEADER } from './console-host';
import { sendJson } from './rest';

async function sendEmbedScript({ headers }: IncomingMessage, response: ServerResponse): Promise<void> {
  const script = await readFile(packagePath('dist/embed.min.js'));
  const etag = `"${hash('sha256', script, 'base64url')}"`;
  const isHeld = headers['if-none-match']?.includes(etag);
  response.writeHead(isHeld ? 304 : 200, {
    etag,
    'content-type': 'text/javascript; charset=utf-8',
    'cache-control': 'public, max-age=300, stale-while-revalidate=86400',
    'access-control-allow-origin': '*',
    'cross-origin-resource-policy': 'cross-origin',
    'x-content-type-options': 'nosniff',
  });
  response.end(isHeld ? undefined : script);
}

/** Serves the embed script and visitors' tokens. False leaves the request to the console, which draws the page. */
export async function answerWidgetRoute(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
  address: string,
): Promise<boolean> {
  const { method, headers } = request;
  const { pathname, searchParams } = new URL(runtime.publicUrl + request.url);
  if (pathname === '/js/embed.min.js') {
    await sendEmbedScript(request, response);
    return true;
  }
  const [, section, inboxId = '', rest] = pathname.split('/');
  if (section !== 'widget') return false;
  if (method === 'POST' && rest === 'visitors') {
    const token = tokenIn(headers.authorization);
    sendJson(response, 200, await admitVisitor(runtime, { inboxId, address, token }));
    return true;
  }
  headers[WIDGET_LOCALES_HEADER] = (searchParams.get('locale') ?? '').replaceAll(/[^\w,-]/g, '');
  if (rest) return false;
  const inbox = await publicInbox(runtime, inboxId);
  // The console's own origin is for the preview.
  headers[ANCESTORS_HEADER] = inbox ? ["'self'", ...inbox.allowedOrigins].join(' ') : "'none'";
  return false;
}
