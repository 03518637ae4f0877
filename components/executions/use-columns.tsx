import { useTranslations } from 'next-intl';
import type { Column } from '@/components/console/table/rows';
import { Duration, RelativeTime } from '@/components/ui/time';
import type { Execution } from '@/lib/features/executions/schemas';
import { ExecutionStatus } from './status';

export function useExecutionColumns({ withTool }: { withTool: boolean }): Column<Execution>[] {
  const t = useTranslations('executions');
  const tool: Column<Execution> = { header: t('tool'), from: 'lg', cell: (row) => row.toolName };
  return [
    {
      header: t('serverTool'),
      cell: (row) => (
        <>
          <span className="font-mono text-xs font-medium">{row.serverToolName}</span>
          <RelativeTime value={row.createdAt} className="block text-xs text-muted-foreground sm:hidden" />
        </>
      ),
    },
    ...(withTool ? [tool] : []),
    { header: t('status'), className: 'w-36', cell: (row) => <ExecutionStatus status={row.status} /> },
    {
      header: t('source'),
      from: 'xl',
      className: 'w-28',
      cell: (row) => <span className="text-muted-foreground">{t(`sources.${row.source}`)}</span>,
    },
    {
      header: t('duration'),
      sort: 'durationMs',
      from: 'sm',
      className: 'w-24 text-right text-muted-foreground',
      cell: (row) => <Duration ms={row.durationMs} />,
    },
    {
      header: t('time'),
      sort: 'createdAt',
      from: 'sm',
      className: 'w-36 text-right text-muted-foreground',
      cell: (row) => <RelativeTime value={row.createdAt} />,
    },
  ];
}
