import { Contact } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { asideLink } from '@/components/agents/aside-link';
import { useAddExample } from '@/components/tools/use-add-example';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { EmptyState } from '@/components/ui/empty-state';

const requestTo = (
  publicUrl: string,
): string => String.raw`curl ${publicUrl}/api/v1/setup-contact-credentials \
  -H "Authorization: Api-Key $PATCHBAY_API_KEY" \
  -H "Content-Type: application/json" \
  -d '{
    "sourceId": "user-42",
    "mcpCredentials": [{
      "toolId": "<tool id>",
      "headers": { "Authorization": "Bearer <their token>" }
    }]
  }'`;

export function NoContacts({ publicUrl, children }: { publicUrl: string; children: ReactNode }): ReactNode {
  const t = useTranslations('contacts.empty');
  const example = useAddExample('oauth');
  return (
    <>
      <EmptyState icon={<Contact />} title={t('title')} description={t('description')}>
        {children}
        <Button loading={example.isAdding} onClick={example.add}>
          {t('example')}
        </Button>
      </EmptyState>
      <div className="grid gap-x-8 gap-y-3 border-t p-4 sm:p-5 lg:grid-cols-[1fr_2fr]">
        <div>
          <h2 className="text-base font-semibold">{t('backendTitle')}</h2>
          <p className="mt-0.5 text-muted-foreground">
            {t.rich('backend', { link: asideLink('/settings/api-keys') })}
          </p>
        </div>
        <CodeBlock label={t('request')} text={requestTo(publicUrl)} />
      </div>
    </>
  );
}
