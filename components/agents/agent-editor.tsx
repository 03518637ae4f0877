import { useQuery } from '@tanstack/react-query';
import { MessagesSquare } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { PrivateFilesField } from '@/components/attachments/private-files-field';
import { modelChoices, toolChoices } from '@/components/chat/choices';
import { EditorDrawer } from '@/components/console/editor-drawer';
import type { Editor } from '@/components/console/use-editor';
import { useForm } from '@/components/console/use-form';
import { useViewer } from '@/components/console/viewer';
import { AgentGateway } from '@/components/gateway/agent-gateway';
import { useRangeCheck } from '@/components/tools/use-range-check';
import { ButtonLink } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input, Select, Textarea } from '@/components/ui/input';
import { RelativeTime } from '@/components/ui/time';
import { api, queries } from '@/lib/console/api';
import type { Agent } from '@/lib/features/agents/schemas';
import { AdvancedFields, MAX_STEPS, SEARCH_THRESHOLD } from './advanced-fields';
import { BLANK, inputOf, valuesOf, type AgentValues } from './agent-values';
import { asideLink } from './aside-link';
import { defaultChoice } from './choices';
import { slugOf } from './slug';
import { ToolChoices } from './tool-choices';

function useValidation(): (values: AgentValues) => Record<string, string | undefined> {
  const t = useTranslations('agents');
  const checkRange = useRangeCheck();
  return ({ name, tools, toolOutputRatio, maxSteps, toolSearchThreshold }) => {
    const emptied = tools.find(({ serverTools }) => serverTools?.length === 0);
    const ratio = Number(toolOutputRatio);
    return {
      name: name.trim() ? undefined : t('form.noName'),
      tools: emptied && t('tools.emptySelection', { name: emptied.toolName }),
      toolOutputRatio: ratio > 0 && ratio <= 1 ? undefined : t('advanced.badRatio'),
      maxSteps: checkRange(maxSteps, MAX_STEPS),
      toolSearchThreshold: toolSearchThreshold && checkRange(toolSearchThreshold, SEARCH_THRESHOLD),
    };
  };
}

/** A new agent starts with the tool that `?tool=` names. */
function useFirstTools(): AgentValues['tools'] {
  const [toolId] = useQueryState('tool');
  const { data } = useQuery(toolChoices(queries));
  return data?.filter(({ id }) => id === toolId).map(defaultChoice) ?? [];
}

export function AgentEditor({ editor, publicUrl }: { editor: Editor<Agent>; publicUrl: string }): ReactNode {
  const t = useTranslations('agents');
  const router = useRouter();
  const isAdmin = useViewer().can('admin');
  const stored = editor.row;
  const models = useQuery(modelChoices(queries)).data ?? [];
  const modelNames = new Map(models.map(({ id, name }) => [id, name]));
  if (stored?.modelId) modelNames.set(stored.modelId, stored.modelName ?? stored.modelId);
  const firstTools = useFirstTools();

  const form = useForm({
    initial: stored ? valuesOf(stored) : { ...BLANK, modelId: models[0]?.id ?? '', tools: firstTools },
    validate: useValidation(),
    submit: (values) =>
      stored ? api.agents.update({ id: stored.id, ...inputOf(values) }) : api.agents.create(inputOf(values)),
    onSuccess: (saved) => {
      if (stored) return editor.show(saved);
      const action = { label: t('playground'), onClick: () => router.push(`/playground?agent=${saved.id}`) };
      toast.success(t('created', { name: saved.name }), { action });
      editor.close();
    },
    clearOnSuccess: true,
  });
  const { values } = form;

  function rename(name: string): void {
    form.set('name', name);
    if (!stored && (!values.slug || values.slug === slugOf(values.name))) form.set('slug', slugOf(name));
  }

  const noModelHint =
    isAdmin && modelNames.size === 0
      ? t.rich('form.noModels', { link: asideLink('/models?new=1') })
      : t('form.noModelHint');
  // It would run the saved agent, and leaving would lose the changes.
  const playground = stored && !form.dirty && (
    <ButtonLink href={`/playground?agent=${stored.id}`}>
      <MessagesSquare />
      {t('playground')}
    </ButtonLink>
  );
  return (
    <EditorDrawer
      form={form}
      title={stored?.name ?? t('create')}
      description={
        stored &&
        t.rich('form.version', {
          version: stored.version,
          time: () => <RelativeTime value={stored.updatedAt} />,
        })
      }
      className="max-w-2xl"
      actions={playground}
      onClose={editor.close}
      deletion={
        stored && {
          name: stored.name,
          label: t('delete.label'),
          effects: <p>{t('delete.effects')}</p>,
          run: () => api.agents.delete({ id: stored.id }),
        }
      }
    >
      <fieldset disabled={!isAdmin} className="grid min-w-0 gap-x-3 gap-y-5 sm:grid-cols-2">
        <Field name="name" label={t('name')}>
          <Input maxLength={100} value={values.name} onChange={(event) => rename(event.target.value)} />
        </Field>
        <Field name="slug" label={t('form.slug')}>
          <Input maxLength={64} autoCapitalize="none" {...form.text('slug')} />
        </Field>
        <Field
          name="modelId"
          label={t('model')}
          hint={!values.modelId && noModelHint}
          className="col-span-full"
        >
          <Select {...form.text('modelId')}>
            <option value="">{t('noModel')}</option>
            {[...modelNames].map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field name="instructions" label={t('form.instructions')} optional className="col-span-full">
          <Textarea
            {...form.text('instructions')}
            placeholder={t('form.instructionsPlaceholder')}
            className="min-h-28"
          />
        </Field>
      </fieldset>
      <ToolChoices choices={values.tools} onChange={(tools) => form.set('tools', tools)} />
      <PrivateFilesField
        skills={values.skills}
        onChange={(skills) => form.set('skills', skills)}
        readOnly={!isAdmin}
      />
      <AdvancedFields form={form} readOnly={!isAdmin} />
      {stored && (
        <AgentGateway agent={stored} publicUrl={publicUrl} isSlugEdited={values.slug !== stored.slug} />
      )}
    </EditorDrawer>
  );
}
