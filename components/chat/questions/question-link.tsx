import { ExternalLink } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';

interface QuestionLinkProps {
  /** An http or https address with no credentials, as the server has checked. */
  url: string;
  /** Why the last answer was not taken. */
  error: Error | null;
  disabled: boolean;
  onAccept: () => void;
  /** The ways to say no. */
  children: ReactNode;
}

/** Nothing is fetched or opened until the user has seen where the link leads and follows it. */
export function QuestionLink({ url, error, disabled, onAccept, children }: QuestionLinkProps): ReactNode {
  const t = useTranslations('chat.question');
  const messageOf = useErrorMessage();
  const [isOpened, setOpened] = useState(false);
  const { protocol, host, origin } = new URL(url);
  return (
    <>
      <a
        href={url}
        target="_blank"
        rel="noopener noreferrer"
        onClick={() => setOpened(true)}
        className="flex items-center gap-3 rounded-lg border border-accent-text/30 bg-accent-soft px-3 py-2.5 hover:border-accent-text"
      >
        <span className="flex min-w-0 flex-1 flex-col gap-0.5 wrap-anywhere">
          <span className="font-medium text-accent-text">{t('open', { host })}</span>
          <span dir="ltr" className="font-mono text-xs text-muted-foreground">
            {`${protocol}//`}
            <strong className="text-foreground">{host}</strong>
            {url.slice(origin.length)}
          </span>
        </span>
        <ExternalLink className="text-accent-text" />
      </a>
      {/(^|\.)xn--/.test(host) && <Callout tone="warning">{t('lookalike')}</Callout>}
      {protocol === 'http:' && <Callout tone="warning">{t('unencrypted')}</Callout>}
      {error && <Callout tone="danger">{messageOf(error)}</Callout>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="flex-1 basis-56 text-xs text-muted-foreground">{t('linkHint')}</p>
        <div className="flex gap-2">
          {children}
          <Button variant={isOpened ? 'primary' : 'secondary'} disabled={disabled} onClick={() => onAccept()}>
            {t('done')}
          </Button>
        </div>
      </div>
    </>
  );
}
