'use client';

import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useState, type ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { useViewer } from '@/components/console/viewer';
import { Segmented } from '@/components/ui/segmented';
import { ByTool } from './by-tool';
import { ByUrl } from './by-url';

const SOURCES = ['url', 'tool'] as const;

export function Doctor(): ReactNode {
  const t = useTranslations('doctor');
  const isAdmin = useViewer().can('admin');
  const [toolId, setToolId] = useQueryState('toolId');
  const [chosen, setChosen] = useState<(typeof SOURCES)[number]>(toolId ? 'tool' : 'url');
  const source = toolId || !isAdmin ? 'tool' : chosen;

  const sources = isAdmin && (
    <Segmented
      aria-label={t('source.label')}
      value={source}
      onValueChange={(next) => {
        setChosen(next);
        void setToolId(null);
      }}
      options={SOURCES.map((value) => ({ value, label: t(`source.${value}`) }))}
    />
  );
  return (
    <Page narrow title={t('title')} description={t('description')} actions={sources}>
      {source === 'tool' && <ByTool toolId={toolId} onChange={setToolId} />}
      {isAdmin && (
        // It stays mounted, so that a look at a stored tool does not cost what was typed.
        <div hidden={source !== 'url'} className="flex flex-col gap-6">
          <ByUrl />
        </div>
      )}
    </Page>
  );
}
