import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import type { CallbackUrls } from '@/lib/features/grants/schemas';

/** What an admin enters at the provider, when registering a client by hand. */
export function CallbackUrlBlocks({ urls }: { urls: CallbackUrls }): ReactNode {
  const t = useTranslations('grants.callbackUrls');
  return (
    <div className="flex flex-col gap-2">
      <CodeBlock label={t('member')} text={urls.member} />
      <CodeBlock label={t('contact')} text={urls.contact} />
    </div>
  );
}
