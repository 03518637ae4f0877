import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { asideLink } from '@/components/agents/aside-link';
import { toolChoices } from '@/components/chat/choices';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { HeaderFields } from '@/components/tools/connection/header-fields';
import { draftOf, headersOf, problemOf, type HeaderDraft } from '@/components/tools/connection/headers';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/input';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api, queries } from '@/lib/console/api';
import type { Credential } from '@/lib/features/contacts/schemas';

const BLANK: HeaderDraft = { ...draftOf({}), kind: 'bearer' };

interface CredentialDialogProps {
  contactId: string;
  /** The credential to replace. */
  stored?: Credential;
  /** The tools that the contact has a credential for already. */
  taken?: string[];
  onClose: () => void;
}

export function CredentialDialog({ contactId, stored, taken, onClose }: CredentialDialogProps): ReactNode {
  const t = useTranslations('contacts.credentials');
  const problems = useTranslations('tools.connection.problems');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const query = useQuery(toolChoices(queries));
  const tools = query.data?.filter(({ id, authSubject }) => authSubject !== 'member' && !taken?.includes(id));
  const kept = stored?.headers ?? {};

  function headerProblem(draft: HeaderDraft): string | undefined {
    const problem = problemOf(draft, kept);
    if (problem) return problems(problem.key, { name: problem.name });
    return Object.keys(headersOf(draft, kept)).length === 0 ? t('noHeader') : undefined;
  }

  const form = useForm({
    initial: { toolId: stored?.toolId ?? '', headers: stored ? draftOf(kept) : BLANK },
    validate: ({ toolId, headers }) => ({
      toolId: toolId ? undefined : t('noTool'),
      headers: headerProblem(headers),
    }),
    submit: ({ toolId, headers }) =>
      api.credentials.save({ id: contactId, toolId, headers: headersOf(headers, kept) }),
    onSuccess: ({ toolName }) => {
      toast.success(t('saved', { tool: toolName }));
      onClose();
    },
  });

  return (
    <FormDialog
      form={form}
      title={stored ? t('replaceFor', { tool: stored.toolName }) : t('add')}
      submitLabel={common('save')}
      onClose={onClose}
    >
      <p className="text-muted-foreground">{t('description')}</p>
      {!stored && (
        <Field
          name="toolId"
          label={t('tool')}
          hint={tools?.length === 0 ? t.rich('noneLeft', { link: asideLink('/tools/new') }) : t('toolHint')}
          error={!tools && query.isError ? messageOf(query.error) : undefined}
        >
          <Select {...form.text('toolId')}>
            <option value="">{t('chooseTool')}</option>
            {tools?.map(({ id, displayName }) => (
              <option key={id} value={id}>
                {displayName}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <HeaderFields
        owner="credential"
        draft={form.values.headers}
        kept={kept}
        onChange={(draft) => form.set('headers', draft)}
      />
    </FormDialog>
  );
}
