import { skipToken, useQuery } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useTheme } from 'next-themes';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { Section } from '@/components/console/page';
import { ContactPicker } from '@/components/contacts/contact-picker';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { useHydrated } from '@/components/ui/use-hydrated';
import { DEFAULT_COLOR, parseColor } from '@/components/widget/colors';
import type { Memory, ToHost, ToWidget } from '@/components/widget/protocol';
import { api } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';
import type { LookForm } from './look-card';

/** The real widget, with the console as its host page and the form's unsaved look. */
export function Preview({ inbox, look }: { inbox: Inbox; look: LookForm['values'] }): ReactNode {
  const locale = useLocale();
  const t = useTranslations('inboxes.preview');
  const messageOf = useErrorMessage();
  const { resolvedTheme } = useTheme();
  const frame = useRef<HTMLIFrameElement>(null);
  const memory = useRef<Memory>({});
  const [contactId, setContactId] = useState<string | null>(null);
  const session = useQuery({
    queryKey: ['preview token', inbox.id, contactId],
    queryFn: contactId ? () => api.contacts.widgetToken({ id: contactId, inboxId: inbox.id }) : skipToken,
    // Each token is an audit event.
    meta: { manual: true },
    staleTime: Infinity,
    gcTime: 0,
  });

  const tellWidget = useEffectEvent(() => {
    const message: ToWidget = {
      type: 'patchbay:state',
      token: session.data?.widgetToken ?? null,
      isTokenMissing: session.isError,
      memory: memory.current,
      isOpen: true,
      primaryColor: parseColor(look.primaryColor) ?? DEFAULT_COLOR,
      theme: resolvedTheme === 'dark' ? 'dark' : 'light',
      preview: { name: look.name, greeting: look.greeting },
    };
    if (!session.isFetching) frame.current?.contentWindow?.postMessage(message, location.origin);
  });
  const receive = useEffectEvent(({ origin, source, data }: MessageEvent<ToHost | null>) => {
    if (origin !== location.origin || source !== frame.current?.contentWindow) return;
    if (data?.type === 'patchbay:ready') tellWidget();
    if (data?.type === 'patchbay:remember') memory.current = { ...memory.current, ...data.memory };
    if (data?.type === 'patchbay:renew') void session.refetch();
  });
  useEffect(() => tellWidget());
  useEffect(() => {
    const listener = (event: MessageEvent<ToHost | null>): void => receive(event);
    addEventListener('message', listener);
    return () => removeEventListener('message', listener);
  }, []);

  // The frame reads these once, so it loads again when one of them is saved.
  const { agentId, isActive, allowsAnonymous, showsCards } = inbox;
  const isClosed = isActive && !allowsAnonymous && !contactId;
  const picker = (
    <ContactPicker label={t('as')} nobody={t('visitor')} value={contactId} onChange={setContactId} />
  );
  return (
    <Section title={t('title')} actions={picker}>
      <p className="text-xs text-muted-foreground">{t(isClosed ? 'chooseContact' : 'isLive')}</p>
      {session.isError && <Callout tone="danger">{messageOf(session.error)}</Callout>}
      <div className="h-[min(36rem,100dvh-13rem)] min-h-96 overflow-hidden rounded-2xl border bg-background shadow-lg">
        {useHydrated() && (
          <iframe
            key={[agentId, isActive, allowsAnonymous, showsCards].join()}
            ref={frame}
            title={t('frame')}
            src={`/widget/${inbox.id}?locale=${locale}`}
            className="size-full"
          />
        )}
      </div>
    </Section>
  );
}
