import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SettingsCard } from '@/components/console/settings-card';
import { useForm, type FormOf } from '@/components/console/use-form';
import { Callout } from '@/components/ui/callout';
import type { Tool } from '@/lib/features/tools/schemas';
import { CheckPanel } from '../connection/check-panel';
import { HeaderFields } from '../connection/header-fields';
import { draftOf } from '../connection/headers';
import { SubjectField } from '../connection/subject-field';
import { UrlField } from '../connection/url-field';
import { useConnection, type ConnectionValues } from '../connection/use-connection';
import { useSaveTool } from '../use-tool';
import { HeaderPreview } from './header-preview';
import { MoveWarning } from './move-warning';

export function ConnectionCard({ tool, readOnly }: { tool: Tool; readOnly: boolean }): ReactNode {
  const t = useTranslations('tools.settings.connection');
  const save = useSaveTool(tool.id);
  const form: FormOf<ConnectionValues> = useForm({
    initial: {
      mcpUrl: tool.mcpUrl,
      authSubject: tool.authSubject,
      rawMcpHeader: draftOf(tool.rawMcpHeaderMasked),
    },
    validate: () => connection.problems,
    submit: async () => {
      await connection.verify();
      return save(connection.input);
    },
    clearOnSuccess: true,
  });
  const connection = useConnection(form.values, tool);
  const { movedTo, kept } = connection;
  return (
    <SettingsCard
      form={form}
      readOnly={readOnly}
      title={t('title')}
      note={t(readOnly ? 'originOnly' : 'note')}
    >
      <UrlField {...form.text('mcpUrl')} />
      <div aria-live="polite" className="empty:hidden">
        {movedTo && <MoveWarning tool={tool} origin={movedTo} />}
      </div>
      {tool.hasCertificateException && !movedTo && (
        <Callout tone="warning" title={t('exception')}>
          {t('exceptionHint')}
        </Callout>
      )}
      <SubjectField
        value={form.values.authSubject}
        onChange={(subject) => form.set('authSubject', subject)}
      />
      <HeaderFields
        owner="tool"
        draft={form.values.rawMcpHeader}
        kept={kept}
        onChange={(draft) => form.set('rawMcpHeader', draft)}
      />
      {!readOnly && !movedTo && <HeaderPreview tool={tool} connection={connection} />}
      {!readOnly && <CheckPanel folded connection={connection} />}
    </SettingsCard>
  );
}
