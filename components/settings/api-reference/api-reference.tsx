import { FileJson } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { Page, Section } from '@/components/console/page';
import { ButtonLink } from '@/components/ui/button';
import { OperationRow } from './operation-row';
import { groupOperations, type OpenApiDocument } from './operations';
import { translatorFor } from './translate';

const code = (text: ReactNode): ReactNode => <code className="text-xs">{text}</code>;

export function ApiReference({
  document,
  baseUrl,
}: {
  document: OpenApiDocument;
  baseUrl: string;
}): ReactNode {
  const t = useTranslations('settings.reference');
  const locale = useLocale();
  const groups = groupOperations(document, baseUrl, translatorFor(locale));
  return (
    <Page
      title={t('title')}
      description={t('description')}
      actions={
        <ButtonLink href="/api/v1/openapi.json" target="_blank" prefetch={false}>
          <FileJson />
          {t('document')}
        </ButtonLink>
      }
    >
      <div className="panel p-4">
        <Facts
          items={[
            { label: t('baseUrl'), value: code(baseUrl) },
            { label: t('authorization'), value: code('Authorization: Api-Key <key>') },
            { label: t('lists'), value: t.rich('listsText', { code }) },
            { label: t('errors'), value: t.rich('errorsText', { code }) },
          ]}
        />
      </div>
      <div className="grid items-start gap-6 xl:grid-cols-[minmax(0,1fr)_9rem]">
        <nav
          aria-label={t('groups')}
          className="flex flex-wrap gap-1 xl:sticky xl:top-6 xl:order-last xl:mt-9 xl:flex-col xl:gap-0"
        >
          {groups.map(({ tag, heading }) => (
            <a
              key={tag}
              href={`#${tag}`}
              className="rounded-md px-2 py-1 text-muted-foreground hover:bg-muted hover:text-foreground max-xl:border"
            >
              {heading}
            </a>
          ))}
        </nav>
        <div className="flex min-w-0 flex-col gap-6">
          {groups.map(({ tag, heading, operations }) => (
            <Section key={tag} title={heading}>
              <div id={tag} className="panel scroll-mt-24 divide-y overflow-hidden">
                {operations.map((operation) => (
                  <OperationRow key={operation.method + operation.path} operation={operation} />
                ))}
              </div>
            </Section>
          ))}
        </div>
      </div>
    </Page>
  );
}
