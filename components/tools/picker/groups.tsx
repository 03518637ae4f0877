import { Archive, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useId, type ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Checkbox } from '@/components/ui/checkbox';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { useFirstRows } from '../show-more';
import { Row, Tick } from './row';
import type { Group } from './selection';
import type { Selection } from './use-selection';

const FIRST_ROWS = 30;

interface FrameProps {
  kind: Group | NameGroupProps['kind'];
  lead: ReactNode;
  enabled: number;
  total: number;
  more: ReactNode;
  children: ReactNode;
}

function Frame({ kind, lead, enabled, total, more, children }: FrameProps): ReactNode {
  const t = useTranslations('tools.picker');
  const id = useId();
  return (
    <section aria-labelledby={id} className="panel overflow-hidden">
      <div className="flex gap-3 bg-subtle px-4 py-2.5">
        <span className="flex h-5 items-center">{lead}</span>
        <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
          <h2 id={id} className="font-semibold">
            {t(`groups.${kind}`)}
          </h2>
          <p className="text-xs text-muted-foreground">{t(`groups.${kind}Hint`)}</p>
        </div>
        <p className="shrink-0 text-xs/5 text-muted-foreground tabular-nums">
          {t('groupCount', { enabled, total })}
        </p>
      </div>
      <ul>{children}</ul>
      {more}
    </section>
  );
}

interface ListedGroupProps {
  group: Group;
  serverTools: ServerTool[];
  selection: Selection;
  inspect: (name: string) => unknown;
}

export const ListedGroup = memo(function ListedGroup({
  group,
  serverTools,
  selection,
  inspect,
}: ListedGroupProps): ReactNode {
  const t = useTranslations('tools.picker');
  const isAdmin = useViewer().can('admin');
  const { saved, selected, choose } = selection;
  const [shown, more] = useFirstRows(serverTools, FIRST_ROWS);
  if (serverTools.length === 0) return null;

  const canChoose = ({ name, skippedReason }: ServerTool): boolean => !skippedReason || saved.has(name);
  const names = serverTools.filter(canChoose).map(({ name }) => name);
  const enabled = names.filter((name) => selected.has(name)).length;
  const lead =
    group === 'destructive' ? (
      <TriangleAlert className="text-danger" />
    ) : (
      <Checkbox
        aria-label={t(`groups.${group}All`)}
        disabled={!isAdmin || names.length === 0}
        checked={enabled > 0 && (enabled === names.length || 'indeterminate')}
        onCheckedChange={(checked) => choose(names, checked === true)}
      />
    );
  return (
    <Frame kind={group} lead={lead} enabled={enabled} total={serverTools.length} more={more}>
      {/* By position, so that a search changes the text of the rows that are there and mounts no new ones. */}
      {shown.map((serverTool, position) => (
        <Row
          key={position}
          serverTool={serverTool}
          checked={selected.has(serverTool.name)}
          disabled={!isAdmin || !canChoose(serverTool)}
          choose={choose}
          inspect={inspect}
        />
      ))}
    </Frame>
  );
});

interface NameGroupProps {
  kind: 'unlisted' | 'notForContact' | 'stored';
  names: string[];
  selection: Selection;
}

/** Enabled names of which nothing more is known. They can be switched off even while the server is down. */
export function NameGroup({ kind, names, selection: { selected, choose } }: NameGroupProps): ReactNode {
  const isAdmin = useViewer().can('admin');
  const [shown, more] = useFirstRows(names, FIRST_ROWS);
  if (names.length === 0) return null;
  const enabled = names.filter((name) => selected.has(name)).length;
  return (
    <Frame
      kind={kind}
      lead={<Archive className="text-muted-foreground" />}
      enabled={enabled}
      total={names.length}
      more={more}
    >
      {shown.map((name) => (
        <li key={name} className="flex gap-3 border-t px-4 py-2.5">
          <Tick name={name} checked={selected.has(name)} disabled={!isAdmin} choose={choose} />
          <span className="min-w-0 font-mono font-medium wrap-anywhere">{name}</span>
        </li>
      ))}
    </Frame>
  );
}
