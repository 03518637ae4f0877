import { skipToken, useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { asideLink } from '@/components/agents/aside-link';
import { Affected } from '@/components/console/affected';
import { EditorDrawer } from '@/components/console/editor-drawer';
import type { Editor } from '@/components/console/use-editor';
import { useForm } from '@/components/console/use-form';
import { Callout } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import { api, queries } from '@/lib/console/api';
import type { CallbackUrls } from '@/lib/features/grants/schemas';
import type { RegistryEntry } from '@/lib/features/registry/schemas';
import { hasOAuthSettings, inputOf, parameterProblem, valuesOf } from './entry-values';
import { AUTH_TYPES } from './list-params';
import { OAuthFields } from './oauth-fields';

/** A new entry starts from the tool named by `?tool=`. */
function useStartFromTool(): Partial<RegistryEntry> | undefined {
  const [id] = useQueryState('tool');
  const { data } = useQuery(queries.tools.get.queryOptions({ input: id ? { id } : skipToken }));
  return data && { name: data.displayName, remoteMcpUrl: data.mcpUrl.replace(/\?.*/, '') };
}

function Effects({
  entry: { tools, oauthClientId, cspAllowedOrigins },
}: {
  entry: RegistryEntry;
}): ReactNode {
  const t = useTranslations('registry.delete');
  const format = useFormatter();
  const isUsed = tools.length > 0;
  return (
    <>
      <Affected items={tools}>{t('tools', { count: tools.length })}</Affected>
      {isUsed && oauthClientId && <p>{t('client')}</p>}
      {isUsed && cspAllowedOrigins.length > 0 && (
        <p>{t('origins', { origins: format.list(cspAllowedOrigins) })}</p>
      )}
    </>
  );
}

function MatchingTools({ tools }: Pick<RegistryEntry, 'tools'>): ReactNode {
  const t = useTranslations('registry');
  return (
    <div className="flex flex-col gap-1">
      <h3 className="font-medium">{t('tools')}</h3>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 wrap-anywhere">
        {tools.length === 0 && <li className="text-muted-foreground">{t('noToolsYet')}</li>}
        {tools.map(({ id, name }) => (
          <li key={id}>{asideLink(`/tools/${id}`)(name)}</li>
        ))}
      </ul>
    </div>
  );
}

export function EntryEditor({
  editor,
  callbacks,
}: {
  editor: Editor<RegistryEntry>;
  callbacks: CallbackUrls;
}): ReactNode {
  const t = useTranslations('registry');
  const stored = editor.row;
  const fromTool = useStartFromTool();
  const form = useForm({
    initial: valuesOf(stored ?? fromTool),
    validate: ({ authType, extraAuthorizeParams }) => {
      const problem = authType === 'oauth' ? parameterProblem(extraAuthorizeParams) : undefined;
      return { extraAuthorizeParams: problem && t(`form.${problem.key}`, { text: problem.text }) };
    },
    submit: (values) =>
      stored
        ? api.registry.update({ id: stored.id, ...inputOf(values) })
        : api.registry.create(inputOf(values)),
    onSuccess: (saved) => {
      if (stored) return editor.show(saved);
      toast.success(t('added', { name: saved.name }));
      editor.close();
    },
    clearOnSuccess: true,
  });
  const { authType } = form.values;
  return (
    <EditorDrawer
      form={form}
      title={stored?.name ?? t('add')}
      onClose={editor.close}
      deletion={
        stored && {
          name: stored.name,
          label: t('delete.label'),
          run: () => api.registry.delete({ id: stored.id }),
          effects: <Effects entry={stored} />,
        }
      }
    >
      <Field name="name" label={t('name')}>
        <Input maxLength={100} {...form.text('name')} />
      </Field>
      <Field name="remoteMcpUrl" label={t('form.url')} hint={t('form.urlHint')}>
        <Input
          inputMode="url"
          autoCapitalize="none"
          placeholder={t('form.urlPlaceholder')}
          {...form.text('remoteMcpUrl')}
        />
      </Field>
      {stored && <MatchingTools tools={stored.tools} />}
      <Field name="authType" label={t('authType')} hint={t(`authTypeHints.${authType}`)}>
        <Segmented
          value={authType}
          onValueChange={(value) => form.set('authType', value)}
          options={AUTH_TYPES.map((value) => ({ value, label: t(`authTypes.${value}`) }))}
        />
      </Field>
      {authType === 'oauth' ? (
        <OAuthFields form={form} mask={stored?.oauthClientSecretMasked ?? undefined} callbacks={callbacks} />
      ) : (
        stored && hasOAuthSettings(stored) && <Callout tone="warning">{t('form.oauthCleared')}</Callout>
      )}
      <Field name="cspAllowedOrigins" label={t('cardOrigins')} hint={t('form.originsHint')} optional>
        <Textarea
          spellCheck={false}
          autoCapitalize="none"
          className="min-h-14"
          {...form.text('cspAllowedOrigins')}
        />
      </Field>
    </EditorDrawer>
  );
}
