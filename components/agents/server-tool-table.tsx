import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { matcher } from '@/components/tools/picker/selection';
import { useFirstRows } from '@/components/tools/show-more';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { ChoiceSearch } from './choice-search';
import { askedByDefault, toggled, withAskFirst, type ToolChoice } from './choices';

const FIRST_ROWS = 20;

interface ServerToolTableProps {
  choice: ToolChoice;
  catalog: ServerTool[];
  onChange: (choice: ToolChoice) => void;
}

export function ServerToolTable({ choice, catalog, onChange }: ServerToolTableProps): ReactNode {
  const t = useTranslations('agents.tools');
  const isAdmin = useViewer().can('admin');
  const [search, setSearch] = useState('');
  const { serverTools, askFirst } = choice;
  // A selected name that the tool no longer enables keeps its row after it is unticked.
  const [selectedAtFirst] = useState(serverTools ?? []);
  const enabled = new Set(catalog.filter((listed) => listed.enabled).map(({ name }) => name));
  const destructive = new Set(catalog.filter((listed) => listed.destructive).map(({ name }) => name));
  const used = serverTools ? new Set(serverTools) : enabled;
  const asked = new Set(askFirst ?? askedByDefault(catalog));
  const names = [...new Set([...enabled, ...selectedAtFirst])];
  const found = names.filter(matcher(search));
  const [shown, more] = useFirstRows(found, FIRST_ROWS);
  if (names.length === 0) return <p className="text-muted-foreground">{t('noneEnabled')}</p>;

  const isAllUsed = found.every((name) => used.has(name));
  function toggleFound(): void {
    const rest = new Set(used);
    for (const name of found) rest.delete(name);
    onChange({ ...choice, serverTools: isAllUsed ? [...rest] : [...rest, ...found] });
  }

  return (
    <>
      {names.length > FIRST_ROWS && (
        <ChoiceSearch label={t('searchServerTools')} value={search} onChange={setSearch} />
      )}
      <div className="panel overflow-hidden">
        <div className="flex h-8 items-center gap-2 bg-subtle px-3 text-xs font-medium text-muted-foreground">
          <span>{t('serverTool')}</span>
          {isAdmin && serverTools && found.length > 1 && (
            <Button
              variant="ghost"
              size="sm"
              className="h-6 px-1.5 text-xs text-accent-text"
              onClick={toggleFound}
            >
              {t(isAllUsed ? 'selectNone' : 'selectAll')}
            </Button>
          )}
          <span className="ml-auto">{t('askFirst')}</span>
        </div>
        <ul>
          {shown.map((name) => (
            <li key={name} className="relative flex min-h-9 items-center gap-2.5 border-t py-1.5 pr-7 pl-3">
              {serverTools && (
                <Checkbox
                  aria-label={name}
                  disabled={!isAdmin}
                  checked={used.has(name)}
                  onCheckedChange={(checked) =>
                    onChange({ ...choice, serverTools: toggled(serverTools, name, checked === true) })
                  }
                />
              )}
              <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
                <span className="min-w-0 font-mono text-xs wrap-anywhere">{name}</span>
                {destructive.has(name) && <Badge tone="danger">{t('destructive')}</Badge>}
                {!enabled.has(name) && <Badge tone="warning">{t('notEnabled')}</Badge>}
              </span>
              <Checkbox
                aria-label={t('askBefore', { name })}
                disabled={!isAdmin || !used.has(name)}
                checked={asked.has(name)}
                onCheckedChange={(checked) =>
                  onChange({ ...choice, askFirst: withAskFirst(askFirst, catalog, name, checked === true) })
                }
              />
            </li>
          ))}
        </ul>
        {more}
      </div>
    </>
  );
}
