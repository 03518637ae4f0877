import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Affected } from '@/components/console/affected';
import { EditorDrawer } from '@/components/console/editor-drawer';
import type { Editor } from '@/components/console/use-editor';
import { useForm } from '@/components/console/use-form';
import { useViewer } from '@/components/console/viewer';
import { reveal } from '@/components/tools/reveal';
import { useRangeCheck } from '@/components/tools/use-range-check';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { api } from '@/lib/console/api';
import type { Model } from '@/lib/features/models/schemas';
import { CONTEXT_WINDOW, ModelFields } from './model-fields';
import { useModelTest } from './model-test';
import { inputOf, valuesOf, type ModelValues } from './model-values';

export function ModelEditor({ editor }: { editor: Editor<Model> }): ReactNode {
  const t = useTranslations('models');
  const isAdmin = useViewer().can('admin');
  const checkRange = useRangeCheck();
  const test = useModelTest();
  const stored = editor.row;

  function validate(values: ModelValues): Record<string, string | undefined> {
    const { baseUrl, apiKey } = inputOf(values, stored);
    const isCompatible = values.provider === 'openai_compatible';
    return {
      model: values.model.trim() ? undefined : t('form.noModel'),
      baseUrl: isCompatible && !baseUrl ? t('form.noBaseUrl') : undefined,
      apiKey: !isCompatible && !baseUrl && apiKey === null ? t('form.noKey') : undefined,
      contextWindow: checkRange(values.contextWindow, CONTEXT_WINDOW),
    };
  }

  const form = useForm({
    initial: valuesOf(stored),
    validate,
    submit: (values) => {
      const input = inputOf(values, stored);
      return stored ? api.models.update({ id: stored.id, ...input }) : api.models.create(input);
    },
    onSuccess: (saved) => {
      test.reset();
      if (stored) return editor.show(saved);
      toast.success(t('added', { name: saved.name }));
      editor.close();
    },
    clearOnSuccess: true,
  });

  const testButton = stored && isAdmin && (
    <Button disabled={form.dirty} loading={test.isPending} onClick={() => test.mutate(stored)}>
      {t(form.dirty ? 'test.saveFirst' : 'test.label')}
    </Button>
  );
  return (
    <EditorDrawer
      form={form}
      title={stored?.name ?? t('add')}
      description={stored && t('usedBy', { count: stored.agents.length })}
      actions={testButton}
      onClose={editor.close}
      deletion={
        stored && {
          name: stored.name,
          label: t('delete.label'),
          run: () => api.models.delete({ id: stored.id }),
          effects: (
            <Affected items={stored.agents}>{t('delete.effects', { count: stored.agents.length })}</Affected>
          ),
        }
      }
    >
      <fieldset disabled={!isAdmin} className="flex min-w-0 flex-col gap-5">
        <ModelFields form={form} stored={stored} />
      </fieldset>
      <div aria-live="polite">
        {test.data && !form.dirty && (
          <div ref={reveal} className="scroll-mb-5">
            <Callout tone={test.data.tone} title={test.data.title}>
              {test.data.text}
            </Callout>
          </div>
        )}
      </div>
    </EditorDrawer>
  );
}
