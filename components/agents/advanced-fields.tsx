import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { FormOf } from '@/components/console/use-form';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import type { AgentValues } from './agent-values';

export const MAX_STEPS = { min: 1, max: 100 };
export const SEARCH_THRESHOLD = { min: 2, max: 5000 };

export function AdvancedFields({
  form,
  readOnly,
}: {
  form: FormOf<AgentValues>;
  readOnly: boolean;
}): ReactNode {
  const t = useTranslations('agents.advanced');
  const { toolNaming } = form.values;
  return (
    <details className="group">
      <summary className="-ml-1 flex h-7 w-fit list-none items-center gap-1 rounded pr-1 font-medium">
        <ChevronRight className="text-muted-foreground transition-transform group-open:rotate-90" />
        {t('title')}
      </summary>
      <fieldset disabled={readOnly} className="mt-3 flex min-w-0 flex-col gap-5">
        <Field name="toolNaming" label={t('naming')} hint={t(`${toolNaming}Hint`)}>
          <Segmented
            value={toolNaming}
            onValueChange={(value) => form.set('toolNaming', value)}
            options={(['default', 'mcp_prefix'] as const).map((value) => ({ value, label: t(value) }))}
          />
        </Field>
        <Field name="toolOutputRatio" label={t('ratio')} hint={t('ratioHint')}>
          <Input
            type="number"
            min={0}
            max={1}
            step={0.05}
            {...form.text('toolOutputRatio')}
            className="w-28"
          />
        </Field>
        <Field name="maxSteps" label={t('maxSteps')} hint={t('maxStepsHint')}>
          <Input type="number" {...MAX_STEPS} {...form.text('maxSteps')} className="w-28" />
        </Field>
        <Field name="toolSearchThreshold" label={t('threshold')} hint={t('thresholdHint')}>
          <Input type="number" {...SEARCH_THRESHOLD} {...form.text('toolSearchThreshold')} className="w-28" />
        </Field>
      </fieldset>
    </details>
  );
}
