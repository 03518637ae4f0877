import { english as t } from './english';
import { AREAS, type CheckResult, type Exchange, type Finding, type Report } from './schemas';
import { groupsOf, sharedSkip } from './wording';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
const MARKS = {
  passed: ['green', '✓'],
  warning: ['yellow', '!'],
  failure: ['red', '✗'],
  skipped: ['dim', '-'],
} as const;
const TITLE_WIDTH = 24;
const MOST_SHOWN = 8;

export interface Screen {
  columns: number;
  hasColours: boolean;
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** A report for a terminal. All that a server wrote is printable already, so the only escapes are the colours. */
export function renderReport(report: Report, { columns, hasColours }: Screen): string {
  type Style = keyof typeof STYLES;
  const paint = (style: Style | null, text: string): string =>
    hasColours && style ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text;
  const block = (indent: number, text: string, style: Style | null = null, gutter = ''): string[] =>
    wrap(text, Math.max(20, columns - indent - gutter.length)).map(
      (line) => ' '.repeat(indent) + paint(style, gutter + line),
    );

  function findingLines(findings: Finding[]): string[] {
    // Findings that differ only in their subject make one line.
    const groups = groupsOf(findings, ({ evidence, detail }) => `${evidence}\n${detail}`).map(([, same]) => ({
      evidence: same[0]?.evidence ?? '',
      detail: same[0]?.detail,
      names: same.flatMap(({ subject }) => subject ?? []),
    }));
    const rest = groups.slice(MOST_SHOWN).reduce((sum, { names }) => sum + (names.length || 1), 0);
    return [
      ...groups
        .slice(0, MOST_SHOWN)
        .flatMap(({ evidence, detail, names }, index) => [
          ...(groups[index - 1]?.evidence === evidence ? [] : block(6, evidence)),
          ...(names.length > 0 ? block(8, names.join(', '), 'bold') : []),
          ...(detail ? block(8, detail, 'dim', '│ ') : []),
        ]),
      ...(rest > 0 ? block(8, t('command.more', { count: rest }), 'dim') : []),
    ];
  }

  function checkLines({ id, status, title, note, omitted }: CheckResult): string[] {
    const [style, mark] = MARKS[status];
    const [first = '', ...rest] = block(
      TITLE_WIDTH + 5,
      note ?? t(`statuses.${status}`),
      note ? 'dim' : style,
    );
    return [
      `  ${paint(style, mark)} ${title.padEnd(TITLE_WIDTH)} ${first.trimStart()}`,
      ...rest,
      ...groupsOf(
        report.findings.filter(({ check }) => check === id),
        ({ fix }) => fix,
      ).flatMap(([fix, findings]) => [
        ...findingLines(findings),
        ...block(6, t('command.fix', { fix }), 'cyan'),
      ]),
      ...(omitted > 0 ? block(6, t('omitted', { count: omitted }), 'dim') : []),
    ];
  }

  function exchangeLines({ method, url, asked, status, reply }: Exchange): string[] {
    return [
      `    ${String(status ?? '---')} ${method} ${url}${asked ? ` (${asked})` : ''}`,
      ...(reply ? block(8, reply.replaceAll(',"', ', "'), 'dim', '│ ') : []),
    ];
  }

  const areas = AREAS.flatMap((area) => {
    const checks = report.checks.filter((check) => check.area === area);
    const skip = sharedSkip(checks);
    const exchanges = area === 'oauth' ? report.discovery.flatMap(exchangeLines) : [];
    return [
      '',
      paint('bold', t(`areas.${area}`)),
      ...(skip ? block(2, `- ${skip.note}`, 'dim') : checks.flatMap(checkLines)),
      ...(exchanges.length > 0 ? ['', `  ${t('discovery.title')}`, ...exchanges] : []),
    ];
  });
  const { counts, ok, origin, serverName } = report;
  const tone = ok ? (counts.warnings > 0 ? 'yellow' : 'green') : 'red';
  const heading = serverName ? t('command.heading', { serverName, origin }) : origin;
  const failed = report.checks.filter(({ status }) => status === 'failure').map(({ title }) => title);
  return [
    paint('bold', heading),
    ...areas,
    '',
    ...block(0, t('counts', counts), tone),
    ...(ok ? [] : block(0, t('command.failed', { checks: failed.join(', ') }), tone)),
  ].join('\n');
}
