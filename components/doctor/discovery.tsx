import { useTranslations } from 'next-intl';
import { useId, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import type { Exchange } from '@/lib/doctor/schemas';

function Reply({ text }: { text: string }): ReactNode {
  let indented: string | undefined;
  try {
    indented = JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    // A header, an error, or a document that was cut.
  }
  return <CodeBlock json={!!indented} text={indented ?? text} className="max-h-56" />;
}

export function Discovery({ exchanges }: { exchanges: Exchange[] }): ReactNode {
  const t = useTranslations('doctor.discovery');
  const id = useId();
  return (
    <div className="flex flex-col gap-2">
      <h3 id={id} className="font-medium">
        {t('title')}
      </h3>
      <ol aria-labelledby={id} className="flex flex-col gap-2.5">
        {exchanges.map(({ method, url, asked, status, reply }, index) => (
          <li key={index} className="flex flex-col gap-1.5">
            <div className="flex items-start gap-2">
              <Badge tone={status === null ? 'danger' : status < 300 ? 'success' : 'neutral'}>
                {status ?? t('noReply')}
              </Badge>
              <span className="min-w-0 pt-0.5 font-mono text-xs wrap-anywhere">
                {method} {url} <span className="text-muted-foreground">{asked}</span>
              </span>
            </div>
            {reply && <Reply text={reply} />}
          </li>
        ))}
      </ol>
    </div>
  );
}
