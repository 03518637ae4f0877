import { stringify } from 'csv-stringify/sync';
import type { Execution as ExecutionRow } from '@/lib/platform/database/generated/client';
import { stringifyExact } from '@/lib/platform/exact-json';
import type { Scope } from '../scope';
import { giveWay } from './give-way';
import { executionsWhere, presentExecution, readableBy, type ReadableRow } from './read';
import { executionSchema, type ExportExecutionsInput } from './schemas';

const BATCH_ROWS = 100;
/** Where the separator is `;` or a tab, a spreadsheet splits inside the quotes, and each piece is a cell. */
const FORMULA_INSIDE = /(^\s|[;\t\r\n])(?=[ "]{0,64}[=+@＝＋＠－-])/g;
const CSV = {
  columns: Object.keys(executionSchema.shape),
  record_delimiter: 'windows' as const,
  quoted_string: true,
  escape_formulas: true,
  cast: {
    date: (date: Date) => date.toISOString(),
    boolean: String,
    string: (text: string) => text.replace(FORMULA_INSIDE, "$1'"),
  },
};

const FORMATS = {
  csv: {
    contentType: 'text/csv; charset=utf-8',
    // The byte order mark makes spreadsheets read UTF-8.
    head: stringify([], { ...CSV, header: true, bom: true }),
    lines: (rows: ReadableRow[]) => stringify(rows, CSV),
  },
  jsonl: {
    contentType: 'application/jsonl; charset=utf-8',
    head: '',
    lines: (rows: ReadableRow[]) => rows.map((row) => `${stringifyExact(presentExecution(row))}\n`).join(''),
  },
};

export interface Download {
  headers: Record<string, string>;
  body: ReadableStream<Uint8Array>;
}

/** Newest first, a batch at a time, so that a log of any size needs little memory and blocks nobody. */
export function exportExecutions(
  { runtime, actor, organizationId }: Scope,
  input: ExportExecutionsInput,
): Download {
  const format = FORMATS[input.format];
  const filters = executionsWhere(organizationId, input);
  let last: ExecutionRow | undefined;

  const body = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(Buffer.from(format.head)),
    async pull(controller) {
      if (last) await giveWay();
      const older = last
        ? [
            {
              createdAt: { lte: last.createdAt },
              OR: [{ createdAt: { lt: last.createdAt } }, { id: { lt: last.id } }],
            },
          ]
        : [];
      const rows = await runtime.longReads.execution.findMany({
        where: { AND: [...older, filters] },
        orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
        take: BATCH_ROWS,
      });
      controller.enqueue(Buffer.from(format.lines(rows.map((row) => readableBy(actor, row)))));
      last = rows.at(-1);
      if (rows.length < BATCH_ROWS) controller.close();
    },
  });
  const disposition = `attachment; filename="executions.${input.format}"`;
  return { headers: { 'content-type': format.contentType, 'content-disposition': disposition }, body };
}
