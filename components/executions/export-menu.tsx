import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import type { ExecutionFilters } from '@/lib/features/executions/schemas';

const FORMATS = ['csv', 'jsonl'] as const;

/** Exports every execution that fits the filters, not only the page on screen. */
export function ExportMenu({ filters }: { filters: ExecutionFilters }): ReactNode {
  const t = useTranslations('executions.export');
  const trigger = (
    <Button>
      <Download />
      {t('label')}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {FORMATS.map((format) => (
        <MenuItem key={format} asChild>
          <a download href={`/executions/export?${new URLSearchParams({ ...filters, format })}`}>
            {t(format)}
          </a>
        </MenuItem>
      ))}
    </Menu>
  );
}
