import type { CheckResult, Finding } from './schemas';

/** A translator for the messages under `doctor`. Their keys come from a report, so no type can list them. */
export type Translate = (key: never, values: never) => string;

const say = (t: Translate, key: string, values: Finding['values'] = {}): string =>
  t(key as never, values as never);

export function wordFinding(
  t: Translate,
  { check, problem, values }: Pick<Finding, 'check' | 'problem' | 'values'>,
): Pick<Finding, 'evidence' | 'fix'> {
  const key = `checks.${check}.${problem}`;
  return { evidence: say(t, `${key}.evidence`, values), fix: say(t, `${key}.fix`, values) };
}

export function wordCheck(
  t: Translate,
  { id, status, reason, values }: Pick<CheckResult, 'id' | 'status' | 'reason' | 'values'>,
): Pick<CheckResult, 'title' | 'note'> {
  const key = reason ? `skipped.${reason}` : status === 'passed' && `checks.${id}.passed`;
  return { title: say(t, `checks.${id}.title`), note: key ? say(t, key, values) : null };
}

/** Findings that share something, such as their fix, so that it is said once. */
export function groupsOf(findings: Finding[], keyOf: (finding: Finding) => string): [string, Finding[]][] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = keyOf(finding);
    groups.set(key, [...(groups.get(key) ?? []), finding]);
  }
  return [...groups];
}

/** When all of these were skipped for one reason, the first stands for them all. */
export function sharedSkip(checks: CheckResult[]): CheckResult | undefined {
  const [first] = checks;
  return first?.reason && checks.every(({ reason }) => reason === first.reason) ? first : undefined;
}
