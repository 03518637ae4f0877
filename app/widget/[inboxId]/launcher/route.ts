import { getTranslations } from 'next-intl/server';
import type { Launcher } from '@/components/widget/protocol';
import { consoleHost } from '@/lib/api/console-host';

// Any site may read a refusal, so that its developer learns why there is no launcher.
const headers = { 'access-control-allow-origin': '*', 'cache-control': 'no-store' };

const refusal = (status: number, code: string, message: string): Response =>
  Response.json({ code, message }, { status, headers });

/** The check of `origin` is a courtesy. What keeps other sites out is the page's `frame-ancestors`. */
export async function GET(
  request: Request,
  { params }: { params: Promise<{ inboxId: string }> },
): Promise<Response> {
  const { inboxId } = await params;
  const inbox = await consoleHost().publicInbox(inboxId);
  const origin = new URL(request.url).searchParams.get('origin') ?? '';
  if (!inbox) return refusal(404, 'NOT_FOUND', 'There is no inbox with this webChatId.');
  if (!inbox.isActive) return refusal(403, 'FORBIDDEN', 'This inbox is switched off.');
  if (!inbox.allowedOrigins.includes(origin))
    return refusal(
      403,
      'FORBIDDEN',
      `${origin} may not embed this inbox. Add it to the inbox's allowed sites.`,
    );

  const t = await getTranslations('widget.launcher');
  const labels = { panel: inbox.name, open: t('open'), close: t('close'), unread: t('unread') };
  return Response.json({ primaryColor: inbox.primaryColor, labels } satisfies Launcher, { headers });
}
