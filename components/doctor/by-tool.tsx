import { skipToken, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { toolChoices } from '@/components/chat/choices';
import { LoadFailure } from '@/components/console/load-failure';
import { useViewer } from '@/components/console/viewer';
import { ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/input';
import { queries } from '@/lib/console/api';
import { Examining } from './examination';
import { NotExamined } from './not-examined';
import { ToolExamination } from './tool-examination';

interface ByToolProps {
  toolId: string | null;
  onChange: (toolId: string | null) => unknown;
}

export function ByTool({ toolId, onChange }: ByToolProps): ReactNode {
  const t = useTranslations('doctor');
  const isAdmin = useViewer().can('admin');
  const tools = useQuery(toolChoices(queries));
  const tool = useQuery(queries.tools.get.queryOptions({ input: toolId ? { id: toolId } : skipToken }));

  if (tools.isError) return <LoadFailure query={tools} />;
  if (tools.data?.length === 0 && !toolId) {
    const add = isAdmin && (
      <ButtonLink size="sm" href="/tools/new">
        {t('actions.add')}
      </ButtonLink>
    );
    return <Callout action={add}>{t('server.noTools')}</Callout>;
  }
  return (
    <>
      <div className="flex items-end gap-2">
        <Field label={t('server.tool')} className="flex-1">
          <Select value={toolId ?? ''} onChange={({ target }) => onChange(target.value || null)}>
            <option value="">{t('server.choose')}</option>
            {tools.data?.map(({ id, displayName }) => (
              <option key={id} value={id}>
                {displayName}
              </option>
            ))}
          </Select>
        </Field>
        {tool.data && <ButtonLink href={`/tools/${tool.data.id}`}>{t('actions.tool')}</ButtonLink>}
      </div>
      {!toolId && <NotExamined />}
      {tool.isLoading && <Examining />}
      {tool.data ? (
        <ToolExamination key={toolId} tool={tool.data} />
      ) : (
        tool.isError && <LoadFailure query={tool} />
      )}
    </>
  );
}
