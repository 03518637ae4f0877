import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { StatusDot } from '@/components/ui/badge';
import type { Inbox } from '@/lib/features/inboxes/schemas';

const TONES = { off: 'neutral', noSites: 'warning', anyone: 'accent', signedIn: 'success' } as const;

function statusOf({ isActive, allowedOrigins, allowsAnonymous }: Inbox): keyof typeof TONES {
  if (!isActive) return 'off';
  // Before the lack of sites, because a script reaches such an inbox without any.
  if (allowsAnonymous) return 'anyone';
  return allowedOrigins.length === 0 ? 'noSites' : 'signedIn';
}

export function InboxStatus({ inbox }: { inbox: Inbox }): ReactNode {
  const t = useTranslations('inboxes.status');
  const status = statusOf(inbox);
  return <StatusDot tone={TONES[status]}>{t(status)}</StatusDot>;
}
