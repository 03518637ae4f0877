import { cardChecks } from './checks/cards';
import type { Fault, Skipped } from './checks/check';
import { connectionChecks } from './checks/connection';
import { definitionChecks } from './checks/definitions';
import { instructionChecks } from './checks/instructions';
import { nameChecks } from './checks/names';
import { oauthChecks } from './checks/oauth';
import { resultChecks } from './checks/results';
import { mayWrite } from './checks/traits';
import { english } from './english';
import { gatherEvidence, type Evidence } from './evidence/gather';
import type { Patient } from './patient';
import { safeTextFor, type SafeText } from './safe-text';
import { AREAS, type Area, type CheckResult, type Finding, type Report } from './schemas';
import { TimeShare, type Steps } from './steps';
import { wordCheck, wordFinding } from './wording';

type Values = Finding['values'];
type Outcome = Fault[] | { passed: Values } | Skipped;
type Check = (evidence: Evidence) => Outcome | Steps<Outcome>;

const CHECKS: Record<Area, Record<string, Check>> = {
  connection: connectionChecks,
  oauth: oauthChecks,
  server_tools: { ...definitionChecks, ...nameChecks, ...instructionChecks, ...resultChecks },
  cards: cardChecks,
};
const MOST_FINDINGS = 50;
const CHECKS_MS = 5000;
const REPLY_CHARACTERS = 4000;
/** Values that only choose a branch of a message. A header that happens to equal one must not blank it. */
const SELECTORS = new Set(['as', 'audience', 'kind', 'refusing', 'source', 'transport']);

function safeValues(safe: SafeText, values: Values = {}): Values {
  const entries = Object.entries(values).map(([name, value]): [string, Values[string]] => [
    name,
    typeof value === 'string' && !SELECTORS.has(name) ? safe(value, 300) : value,
  ]);
  return Object.fromEntries(entries);
}

/** The check's outcome, with each fault once and the failures first. */
function* judge(check: Check, evidence: Evidence): Steps<Outcome> {
  const begun = check(evidence);
  const outcome = 'next' in begun ? yield* begun : begun;
  if (!Array.isArray(outcome)) return outcome;
  const distinct = { failure: new Map<string, Fault>(), warning: new Map<string, Fault>() };
  for (const fault of outcome) {
    distinct[fault.level].set(JSON.stringify(fault), fault);
    yield;
  }
  return [...distinct.failure.values(), ...distinct.warning.values()];
}

function present(
  area: Area,
  id: string,
  outcome: Outcome,
  safe: SafeText,
): [CheckResult, Finding[], Fault[]] {
  const faults = Array.isArray(outcome) ? outcome : [];
  const findings = faults.slice(0, MOST_FINDINGS).map(({ level, problem, subject, detail, values }) => {
    const found = { area, check: id, problem, level, values: safeValues(safe, values) };
    const quoted = { subject: subject ? safe(subject, 200) : null, detail: detail ? safe(detail) : null };
    return { ...found, ...quoted, ...wordFinding(english, found) };
  });
  const reason = 'skipped' in outcome ? outcome.skipped : null;
  const status: CheckResult['status'] = reason ? 'skipped' : (faults[0]?.level ?? 'passed');
  const values = 'passed' in outcome ? safeValues(safe, outcome.passed) : {};
  const check = { area, id, status, reason, values, omitted: faults.length - findings.length };
  return [{ ...check, ...wordCheck(english, check) }, findings, faults];
}

/** Gathers the evidence once, and has every check judge it. */
export async function diagnose(patient: Patient): Promise<Report> {
  const evidence = await gatherEvidence(patient);
  const safe = safeTextFor(patient);
  const time = new TimeShare(CHECKS_MS);
  const judged: ReturnType<typeof present>[] = [];
  for (const area of AREAS) {
    for (const [id, check] of Object.entries(CHECKS[area]))
      judged.push(
        present(area, id, (await time.run(judge(check, evidence))) ?? { skipped: 'tooLarge' }, safe),
      );
  }
  const checks = judged.map(([check]) => check);
  const faults = judged.flatMap(([, , each]) => each);
  const failures = faults.filter(({ level }) => level === 'failure').length;
  const countOf = (wanted: CheckResult['status']): number =>
    checks.filter(({ status }) => status === wanted).length;
  const serverName = evidence.asUsed?.opened.value?.serverName;

  return {
    ok: failures === 0,
    origin: URL.canParse(patient.url.origin) ? patient.url.origin : patient.url.protocol,
    serverName: serverName ? safe(serverName) : null,
    counts: {
      failures,
      warnings: faults.length - failures,
      passed: countOf('passed'),
      skipped: countOf('skipped'),
    },
    findings: judged.flatMap(([, findings]) => findings),
    checks,
    discovery: (patient.hidesPath ? [] : (evidence.oauth?.exchanges ?? [])).map((exchange) => ({
      ...exchange,
      url: safe(exchange.url),
      reply: exchange.reply && safe(exchange.reply, REPLY_CHARACTERS),
    })),
    serverTools: (evidence.listing?.definitions ?? []).map((definition) => ({
      name: definition.name,
      inputSchema: definition.inputSchema,
      mayWrite: mayWrite(definition),
    })),
  };
}
