import { expect } from 'vitest';
import type { RestClient } from '../support/rest-client';
import { ledgerOf, sumOf } from '../usage/world';
import type { Load } from './load';
import { PRICES } from './shop';

/** Holds what the callers were told against what the server ran, and both against the log, the totals and the ledger. */
export async function expectBooksToAgree(api: RestClient, load: Load) {
  const { text } = await api.get('/executions/export?format=jsonl');
  const rows = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const rowOf = new Map(rows.map((row) => [row.input.n as number, row]));
  const { runs } = load.shop;
  const writes = load.attempts.filter(({ name }) => name === 'create_order');
  const succeeded = rows.filter(({ status }) => status === 'ok');

  const faults = {
    unexplained: load.having('unexplained'),
    answeredAndNotLogged: load.having('answered').filter(({ n }) => rowOf.get(n)?.status !== 'ok'),
    loggedTwice: rows.filter((row) => rowOf.get(row.input.n) !== row),
    writesThatRanTwice: writes.filter(({ n }) => runs.get(n)! > 1),
    writesThatRanUnrecorded: writes.filter(
      ({ n }) => runs.has(n) && !['ok', 'unknown'].includes(rowOf.get(n)?.status),
    ),
    saidNotSentAndRan: load.having('not_sent', 'unpaid', 'no_server').filter(({ n }) => runs.has(n)),
    saidToHaveRunAndDidNot: load.having('ran', 'answered').filter(({ n }) => !runs.has(n)),
    loggedAsDoneAndNeverRan: succeeded.filter(({ input }) => !runs.has(input.n)),
    wronglyCharged: rows.filter(
      ({ status, credits, serverToolName }) =>
        credits !== (status === 'ok' ? PRICES[serverToolName as keyof typeof PRICES] : 0),
    ),
  };
  for (const [fault, found] of Object.entries(faults))
    expect({ [fault]: found.slice(0, 5) }).toEqual({ [fault]: [] });

  const spent = sumOf(rows, 'credits');
  expect((await api.get('/usage')).body).toMatchObject({
    calls: succeeded.length,
    writes: succeeded.filter(({ category }) => category === 'write').length,
    credits: spent,
  });
  const unfinished = rows.filter(({ status }) => status === 'unknown').length;
  expect((await api.get('/overview/activity')).body.calls).toBe(rows.length - unfinished);

  const ledger = await ledgerOf(api);
  const entries = (wanted: string) => ledger.filter(({ kind }) => kind === wanted);
  const notes = new Set(entries('top_up').map(({ note }) => note));
  expect(sumOf(ledger, 'amount')).toBe((await api.get('/credits')).body.balance);
  expect(sumOf(entries('usage'), 'amount')).toBe(-spent);
  expect(entries('adjustment'), 'only the opening balance, so nothing was overspent').toHaveLength(1);
  expect(load.topUps.filter((note) => !notes.has(note))).toEqual([]);
  expect(notes.size).toBe(entries('top_up').length);
  return { executions: rows.length, unfinished, topUps: notes.size, spent };
}
