import { expect, test } from 'vitest';
import { addGateway } from './gateway/world';
import { addFixture, gate, sharedInstance } from './support/suite';
import { addCustomer } from './usage/world';

const instance = sharedInstance();

test('a charged call is not also held in reserve while its card loads', async () => {
  const { tool, server, topUp, organizationId } = await addCustomer(instance, { enforced: true }, [
    { name: 'get_card', _meta: { ui: { resourceUri: 'ui://a/b' } } },
  ]);
  await topUp(2);
  const slow = gate();
  server.intercept(async ({ message }) => {
    if (message?.method === 'resources/read') await slow.opened;
  });
  const target = await instance.runtime.targets.require(organizationId, tool.id);
  const call = (name: string) =>
    instance.runtime.calls.call({
      target,
      caller: { actorId: 't', source: 'api' },
      name,
      arguments: {},
      withCard: true,
    });
  const first = call('get_card');
  await expect.poll(() => server.received('resources/read').length).toBe(1);
  const second = await call('get_order');
  slow.open();
  await first;
  expect(second.status).toBe('ok');
});

test('the gateway refuses a card over 5 MB', async () => {
  const { tool, server } = await addFixture(instance, [{ name: 'get_card' }]);
  server.resources['ui://a/b'] = { text: 'x'.repeat(6e6) };
  const { text } = await (await addGateway(instance, [tool.id])).rpc('resources/read', { uri: 'ui://a/b' });
  expect(text.slice(0, 300)).toContain('over the limit of 5 MB');
});
