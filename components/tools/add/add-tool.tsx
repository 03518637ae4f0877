'use client';

import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { Tabs } from '@/components/ui/tabs';
import { AddByUrl } from './add-by-url';
import { ImportConfig } from './import-config';

const parseAsTab = parseAsStringLiteral(['url', 'import']).withDefault('url');

export function AddTool(): ReactNode {
  const t = useTranslations('tools');
  const [tab, setTab] = useQueryState('tab', parseAsTab);
  return (
    <Page narrow title={t('add.title')} back={{ href: '/tools', label: t('title') }}>
      <Tabs
        keepMounted
        label={t('add.ways')}
        value={tab}
        onValueChange={setTab}
        tabs={[
          { value: 'url', label: t('add.url.tab'), content: <AddByUrl /> },
          { value: 'import', label: t('add.import.tab'), content: <ImportConfig /> },
        ]}
      />
    </Page>
  );
}
