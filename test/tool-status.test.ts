import { expect, test, vi } from 'vitest';
import { addFixture, sharedInstance } from './support/suite';
import { answering } from './support/wire';

const instance = sharedInstance();

async function workingTool() {
  const fixture = await addFixture(instance, [{ name: 'create_note' }]);
  await fixture.call('create_note');
  const health = async () => (await instance.api.get(fixture.path)).body;
  return { ...fixture, health };
}

const failingWith = (status: number) =>
  answering('tools/call', (response) => response.writeHead(status).end());

test('a call that cannot connect marks the tool unreachable, with the cause', async () => {
  const { server, call, health } = await workingTool();
  await server.close();
  await call('create_note');
  await call('create_note');
  await vi.waitFor(async () =>
    expect(await health()).toMatchObject({
      status: 'unreachable',
      lastError: expect.stringMatching(/refused/),
    }),
  );
});

test("a proxy's 503 marks the tool, one server tool's 500 does not, and a listing clears the mark", async () => {
  const [crashing, down] = [await workingTool(), await workingTool()];
  crashing.server.intercept(failingWith(500));
  down.server.intercept(failingWith(503));
  await crashing.call('create_note');
  await down.call('create_note');
  await vi.waitFor(async () => expect((await down.health()).status).toBe('unreachable'));
  expect((await crashing.health()).status).toBe('connected');

  await down.serverTools();
  expect(await down.health()).toMatchObject({ status: 'connected', lastError: null });
});
