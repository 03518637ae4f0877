import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { useReword } from '@/components/ui/server-text';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { Model } from '@/lib/features/models/schemas';

interface Verdict {
  tone: 'success' | 'danger';
  title: string;
  text: string;
}

export function useModelTest(): UseMutationResult<Verdict, unknown, Model> {
  const t = useTranslations('models.test');
  const messageOf = useErrorMessage();
  const reword = useReword();
  return useMutation({
    mutationFn: async ({ id, name }: Model): Promise<Verdict> => {
      const { ok, durationMs, text } = await api.models
        .test({ id })
        .catch((error: unknown) => ({ ok: false, durationMs: 0, text: messageOf(error) }));
      return {
        tone: ok ? 'success' : 'danger',
        title: t(ok ? 'passed' : 'failed', { name, durationMs }),
        text: ok ? text : reword(text),
      };
    },
  });
}

export function TestButton({ model }: { model: Model }): ReactNode {
  const t = useTranslations('models.test');
  const test = useModelTest();

  function announce({ tone, title, text }: Verdict): void {
    if (tone === 'success') toast.success(title, { description: text });
    else toast.error(title, { description: text, duration: 12_000 });
  }

  return (
    <Button
      size="sm"
      aria-label={t('named', { name: model.name })}
      loading={test.isPending}
      onClick={() => test.mutate(model, { onSuccess: announce })}
    >
      {t('label')}
    </Button>
  );
}
