'use client';

import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { KeyboardEvent, MouseEvent, PointerEvent, ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Link } from '@/components/ui/link';
import { Skeleton } from '@/components/ui/skeleton';
import { useOpenRow, type ListState } from './use-list';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** The operation's `sort` value for this column. */
  sort?: string;
  /** Shown only from this width up. */
  from?: keyof typeof SHOWN_FROM;
  hideHeader?: boolean;
  /** Width and alignment. Columns without a width share what is left. */
  className?: string;
}

export interface RowsProps<Row> {
  label: string;
  /** The first column names the row and is its link. */
  columns: Column<Row>[];
  /** `drawer` puts the row's id in the URL; a function gives the page that the row leads to. */
  open?: 'drawer' | ((row: Row) => string);
}

const SHOWN_FROM = { sm: 'max-sm:hidden', lg: 'max-lg:hidden', xl: 'max-xl:hidden' };
const ROW_LINK = 'block truncate rounded-sm outline-offset-2';

function cellClass(column: Pick<Column<never>, 'from' | 'className'>): string {
  return cn(
    'truncate px-3 text-left first:pl-4 last:pr-4',
    column.from && SHOWN_FROM[column.from],
    column.className,
  );
}

function Heading<Row>({ column, list }: { column: Column<Row>; list?: ListState }): ReactNode {
  const order = list && list.sort === column.sort ? list.order : undefined;
  const Arrow = order ? { asc: ArrowUp, desc: ArrowDown }[order] : ChevronsUpDown;
  return (
    <th
      scope="col"
      aria-sort={order && `${order}ending`}
      className={cn('h-9 text-xs font-medium text-muted-foreground', cellClass(column))}
    >
      {list && column.sort ? (
        <button
          type="button"
          className={cn(
            'inline-flex h-6 items-center gap-1 rounded-sm hover:text-foreground',
            order && 'text-foreground',
          )}
          onClick={() => list.move({ sort: column.sort, order: order === 'asc' ? 'desc' : 'asc' })}
        >
          {column.header}
          <Arrow className={cn('size-3', !order && 'opacity-60')} />
        </button>
      ) : (
        <span className={cn(column.hideHeader && 'sr-only')}>{column.header}</span>
      )}
    </th>
  );
}

function stepThroughRows(event: KeyboardEvent): void {
  const row = event.currentTarget.closest('tr');
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector('a')?.focus();
}

function DrawerLink({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const [, open] = useOpenRow();
  const params = new URLSearchParams(useSearchParams());
  params.set('id', id);
  return (
    <a
      href={`?${params}`}
      className={ROW_LINK}
      onKeyDown={stepThroughRows}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        open(id);
      }}
    >
      {children}
    </a>
  );
}

/** The whole row answers the mouse; the keyboard has the link in its first cell. */
function followRow({ currentTarget: row, target }: MouseEvent): void {
  const onPlainText =
    target instanceof Element && row.contains(target) && !target.closest('a, button, input, label');
  if (!onPlainText || getSelection()?.type === 'Range') return;
  const link = row.querySelector('a');
  link?.focus();
  link?.click();
}

/** A name that its column cuts short shows whole under the pointer. */
function titleCutText({ target }: PointerEvent): void {
  const box = target instanceof Element && target.closest<HTMLElement>('.truncate');
  if (!box) return;
  if (box.scrollWidth > box.clientWidth) box.title = box.innerText;
  else if (box.title === box.innerText) box.removeAttribute('title');
}

/** The grid alone. Without `rows` it is a skeleton, and without `list` it does not sort. */
export function Rows<Row extends { id: string }>({
  label,
  columns,
  open,
  rows,
  list,
}: RowsProps<Row> & { rows: Row[] | undefined; list?: ListState }): ReactNode {
  function linked(row: Row, content: ReactNode): ReactNode {
    if (!open) return content;
    if (open === 'drawer') return <DrawerLink id={row.id}>{content}</DrawerLink>;
    return (
      <Link href={open(row)} className={ROW_LINK} onKeyDown={stepThroughRows}>
        {content}
      </Link>
    );
  }
  return (
    <table aria-label={label} aria-busy={!rows} className="w-full table-fixed">
      <thead className="bg-subtle">
        <tr>
          {columns.map((column) => (
            <Heading key={column.header} column={column} list={list} />
          ))}
        </tr>
      </thead>
      <tbody onPointerOver={titleCutText}>
        {rows?.map((row) => (
          <tr
            key={row.id}
            className={cn('border-t', open && 'cursor-pointer hover:bg-muted/50')}
            onClick={open && followRow}
          >
            {columns.map((column, index) => (
              <td key={column.header} className={cn('h-10 py-1.5', cellClass(column))}>
                {index === 0 ? linked(row, column.cell(row)) : column.cell(row)}
              </td>
            ))}
          </tr>
        )) ??
          Array.from({ length: 5 }, (_, index) => (
            <tr key={index} className="border-t">
              {columns.map((column) => (
                <td key={column.header} className={cn('h-10', cellClass(column))}>
                  {!column.hideHeader && <Skeleton className="h-3 w-2/3 in-[.text-right]:ml-auto" />}
                </td>
              ))}
            </tr>
          ))}
      </tbody>
    </table>
  );
}
