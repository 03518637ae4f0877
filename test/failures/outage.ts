import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { startModelStandIn } from '../support/model-stand-in';
import { eventsIn, type RestClient } from '../support/rest-client';
import { closedAfterTest, gate } from '../support/suite';
import { expectBooksToAgree } from './books';
import { Load, PATIENCE } from './load';
import { openShop, type startCommand } from './shop';

export interface Outage {
  begin: () => unknown;
  end: () => unknown;
  cause: 'unreachable' | 'full' | 'unwritable';
  /** How the callers are told. */
  words: string;
}

/** For a call that the outage catches under way. */
const SLOWEST_MS = 45_000;
/** For one that comes once it is known. */
const SLOWEST_REFUSAL_MS = 4000;

/** A reply that is under way, and whose model goes on when it is told to. */
async function startReply(api: RestClient) {
  const standIn = closedAfterTest(await startModelStandIn());
  const model = { name: 'M', provider: 'openai_compatible', model: 'm', contextWindow: 800_000 };
  const modelId = (await api.create('/models', { ...model, baseUrl: standIn.url })).id;
  const agentId = (await api.create('/agents', { name: 'Desk', slug: 'desk', modelId })).id;
  const path = `/conversations/${(await api.create('/conversations', { agentId })).id}`;
  const { open, opened } = gate();
  // Too long for whatever room a full disk has left.
  standIn.script({ text: ['Let me see. ', opened, randomBytes(400_000).toString('base64')] });
  const streamed = api.post(`${path}/messages`, { content: 'Hello' });
  await expect.poll(() => standIn.requests.length, PATIENCE).toBe(1);
  return {
    async finish() {
      open();
      return eventsIn((await streamed).text).at(-1);
    },
    statuses: async () => (await api.get(path)).body.messages?.map(({ status }: any) => status),
    sendAnother: async () => eventsIn((await api.post(`${path}/messages`, { content: 'Again' })).text).at(-1),
  };
}

/** One process meets the outage under load, says so, and recovers. */
export async function expectToOutlast(running: Awaited<ReturnType<typeof startCommand>>, outage: Outage) {
  const { api, url } = running;
  const health = async () => {
    const response = await fetch(`${url}/healthz`);
    return { code: response.status, ...(await response.json()) };
  };
  const load = new Load(await openShop(running));
  const reply = await startReply(api);
  load.start(url);
  await load.until(40, 'answered');

  await outage.begin();
  await load.until(20, 'not_sent');
  const ended = reply.finish();
  await expect
    .poll(health, PATIENCE)
    .toEqual({ code: 503, status: 'storage_unavailable', cause: outage.cause });
  await load.until(20, 'not_sent');
  for (const { detail, ms } of load.having('not_sent').slice(-1)) {
    expect(detail).toContain(outage.words);
    expect(ms).toBeLessThan(SLOWEST_REFUSAL_MS);
  }
  expect(await ended).toMatchObject({ type: 'status', status: 'failed' });

  await outage.end();
  await expect.poll(health, PATIENCE).toEqual({ code: 200, status: 'ok' });
  await load.until(40, 'answered');
  await load.stop();
  for (let count = 0; count < 4; count++) expect(await load.call()).toMatchObject({ fate: 'answered' });
  await expect.poll(reply.statuses, PATIENCE).toContain('failed');
  expect(await reply.sendAnother()).toMatchObject({ type: 'status', status: 'done' });

  expect(load.having('cut_off', 'no_server')).toEqual([]);
  expect(load.attempts.filter(({ ms }) => ms > SLOWEST_MS)).toEqual([]);
  await expectBooksToAgree(api, load);
}
