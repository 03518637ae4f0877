import { expect } from 'vitest';
import type { Instance } from '../support/instance';
import type { FixtureTool } from '../support/mcp-servers';
import type { RestClient } from '../support/rest-client';
import { addFixture } from '../support/suite';

const ORDERS: FixtureTool[] = [
  { name: 'get_order' },
  { name: 'create_order' },
  { name: 'get_missing', run: () => ({ isError: true, content: [{ type: 'text', text: 'No such order' }] }) },
  { name: 'get_broken', run: () => Promise.reject(new Error('Broken')) },
];

export async function ledgerOf(api: RestClient, page = 1): Promise<any[]> {
  const { results, next } = (await api.get(`/credits/ledger?pageSize=100&page=${page}`)).body;
  return next ? [...results, ...(await ledgerOf(api, page + 1))] : results;
}

export const sumOf = (rows: any[], field: string): number => rows.reduce((sum, row) => sum + row[field], 0);

/** The balance, once the ledger has been seen to add up to it. */
export async function provenBalance(api: RestClient): Promise<number> {
  const { balance } = (await api.get('/credits')).body;
  expect(sumOf(await ledgerOf(api), 'amount')).toBe(balance);
  return balance;
}

/** A new organization with one tool. `api` is its owner's, and `set` and `topUp` are the operator's. */
export async function addCustomer(instance: Instance, credits?: object, more: FixtureTool[] = []) {
  const { api, organizationId } = await instance.addOrganization();
  const path = `/organizations/${organizationId}/credits`;
  const set = (changes: object) => instance.api.patch(path, changes);
  if (credits) expect((await set(credits)).status).toBe(200);
  return {
    ...(await addFixture({ api }, [...ORDERS, ...more])),
    api,
    organizationId,
    set,
    topUp: (amount: unknown, note?: string) => instance.api.post(`${path}/top-ups`, { amount, note }),
  };
}
