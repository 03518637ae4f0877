import { Plus, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { use, useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '@/components/ui/button';
import { FieldErrorsContext } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { SecretInput } from '@/components/ui/secret-input';
import { BLANK_ROW, maskFor, type HeaderRow, type HeaderSet } from './headers';
import { VariableMenu } from './variable-menu';

// The field around the rows lends them its error, but each control has a name and a validity of its own.
const own = (label: string, isInvalid: boolean): object => ({
  id: undefined,
  'aria-labelledby': undefined,
  'aria-label': label,
  'aria-invalid': isInvalid || undefined,
});

/** The rows that an error is about: those that it names, or else all that hold something. */
function blamedRows(rows: HeaderRow[], error: string | undefined): HeaderRow[] {
  if (!error) return [];
  const words = new Set(error.split(/[\s,."]+/));
  const named = rows.filter(({ name, value }) => (name.trim() ? words.has(name.trim()) : value.trim()));
  return named.length > 0 ? named : rows.filter(({ name }) => name.trim());
}

interface HeaderRowsProps {
  /** The input field whose errors are about these rows. */
  field: string;
  hasVariables: boolean;
  rows: HeaderRow[];
  kept: HeaderSet;
  onChange: (rows: HeaderRow[]) => void;
}

export function HeaderRows({ field, hasVariables, rows, kept, onChange }: HeaderRowsProps): ReactNode {
  const t = useTranslations('tools.connection.rows');
  const list = useRef<HTMLDivElement>(null);
  const blamed = blamedRows(rows, use(FieldErrorsContext)[field]);

  function resize(next: HeaderRow[]): void {
    flushSync(() => onChange(next.length > 0 ? next : [BLANK_ROW]));
    list.current?.lastElementChild?.querySelector('input')?.focus();
  }

  function insert(index: number, row: HeaderRow, text: string): void {
    const input = list.current?.children[index]?.querySelectorAll('input')[1];
    const start = input?.selectionStart ?? row.value.length;
    const value = row.value.slice(0, start) + text + row.value.slice(input?.selectionEnd ?? start);
    flushSync(() => onChange(rows.with(index, { ...row, value })));
    input?.focus();
    input?.setSelectionRange(start + text.length, start + text.length);
  }

  return (
    <div className="flex flex-col gap-2">
      <div ref={list} className="flex flex-col gap-2">
        {rows.map((row, index) => (
          <div
            key={index}
            className="grid grid-cols-[minmax(0,1fr)_minmax(0,1fr)_auto] gap-1.5 sm:grid-cols-[minmax(0,2fr)_minmax(0,3fr)_auto] sm:gap-2"
          >
            <Input
              {...own(t('name', { position: index + 1 }), blamed.includes(row) && !row.name.trim())}
              placeholder={t('namePlaceholder')}
              autoCapitalize="none"
              value={row.name}
              onChange={(event) => onChange(rows.with(index, { ...row, name: event.target.value }))}
            />
            <SecretInput
              {...own(t('value', { position: index + 1 }), blamed.includes(row))}
              placeholder={maskFor(row.name, kept) ?? t('valuePlaceholder')}
              // A value with a variable has to be read to be written.
              {...(hasVariables && row.value.includes('{{') && { type: 'text' })}
              value={row.value}
              onChange={(event) => onChange(rows.with(index, { ...row, value: event.target.value }))}
            />
            <div className="-ml-1 flex">
              {hasVariables && (
                <VariableMenu
                  label={t('insert', { position: index + 1 })}
                  onInsert={(text) => insert(index, row, text)}
                />
              )}
              <Button
                variant="ghost"
                size="icon"
                aria-label={t('remove', { position: index + 1 })}
                onClick={() => resize(rows.toSpliced(index, 1))}
              >
                <X />
              </Button>
            </div>
          </div>
        ))}
      </div>
      <Button size="sm" className="self-start" onClick={() => resize([...rows, BLANK_ROW])}>
        <Plus />
        {t('add')}
      </Button>
    </div>
  );
}
