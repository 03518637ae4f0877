import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Card } from '@/components/console/settings-card';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Link } from '@/components/ui/link';
import { Segmented } from '@/components/ui/segmented';
import type { Inbox } from '@/lib/features/inboxes/schemas';
import { scriptTag, tokenRequest } from './snippets';

const TOKEN_URL = '/chat-token';

const code = (words: ReactNode): ReactNode => (
  <code className="font-mono text-xs text-foreground">{words}</code>
);
const linkTo = (href: string) =>
  function linked(words: ReactNode): ReactNode {
    return (
      <Link href={href} className="link">
        {words}
      </Link>
    );
  };

export function Install({ inbox, publicUrl }: { inbox: Inbox; publicUrl: string }): ReactNode {
  const t = useTranslations('inboxes.install');
  const [audience, setAudience] = useState<'signedIn' | 'anonymous'>('signedIn');
  const isSignedIn = audience === 'signedIn' || !inbox.allowsAnonymous;
  const settings = linkTo(`/inboxes/${inbox.id}?tab=settings`);
  return (
    <div className="flex flex-col gap-5">
      {inbox.allowedOrigins.length === 0 && (
        <Callout tone="warning">{t.rich('noSites', { link: settings })}</Callout>
      )}
      <Card title={t('tag')} description={t('tagHint')}>
        {inbox.allowsAnonymous && (
          <Segmented
            aria-label={t('audience')}
            value={audience}
            onValueChange={setAudience}
            options={(['signedIn', 'anonymous'] as const).map((value) => ({ value, label: t(value) }))}
          />
        )}
        <CodeBlock
          label={t('html')}
          text={scriptTag(publicUrl, inbox.id, isSignedIn ? TOKEN_URL : undefined)}
        />
      </Card>
      {isSignedIn && (
        <>
          <Card
            title={t('backend')}
            description={t.rich('backendHint', { code, url: TOKEN_URL })}
            note={t.rich('key', { link: linkTo('/settings/api-keys') })}
          >
            <CodeBlock label={t('shell')} text={tokenRequest(publicUrl, inbox.id)} />
          </Card>
          <Card title={t('signOut')} description={t('signOutHint')}>
            <CodeBlock label={t('script')} text="Patchbay.signOut();" />
          </Card>
        </>
      )}
    </div>
  );
}
