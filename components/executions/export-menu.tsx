'use client';

import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { ExecutionFilters } from '@/lib/features/executions/schemas';

const FORMATS = ['csv', 'jsonl'] as const;

function save(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}

/** Exports every execution that fits the filters, not only the page on screen. */
export function ExportMenu({ filters }: { filters: ExecutionFilters }): ReactNode {
  const t = useTranslations('executions.export');
  const messageOf = useErrorMessage();
  const download = useMutation({
    mutationFn: async (format: (typeof FORMATS)[number]) =>
      save(await api.executions.export({ ...filters, format })),
    onError: (error) => toast.error(messageOf(error)),
  });
  const trigger = (
    <Button loading={download.isPending}>
      <Download />
      {t('label')}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {FORMATS.map((format) => (
        <MenuItem key={format} onSelect={() => download.mutate(format)}>
          {t(format)}
        </MenuItem>
      ))}
    </Menu>
  );
}
