import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { startAskingServer, type Asked } from '../../support/asking-servers';
import { startInstance, type Instance } from '../../support/instance';
import { startPatchbay } from '../../support/process';
import { eventsIn, restClient, type RestClient } from '../../support/rest-client';
import { scratchDirectory } from '../../support/scratch';
import { closedAfterTest } from '../../support/suite';
import { createWidgetWorld } from '../../widget/world';

export const SOON = { timeout: 10_000 };
export const NEVER = new Promise<never>(() => {});
export const cancelOrder = { name: 'cancel_order', run: ({ order }: any) => `${order} is cancelled` };
export const cancel = (order: string) => ({ name: 'cancel_order', arguments: { order } });
export const form = (message: string) => ({
  message,
  requestedSchema: { type: 'object' as const, properties: { room: { type: 'string' as const } } },
});

/** A stream that is being read. */
export async function open(api: RestClient, method: string, path: string, body?: object) {
  const response = await api.raw(method, path, body);
  let text = '';
  const events = () => eventsIn(text.slice(0, text.lastIndexOf('\n') + 1));
  const read = async () => {
    for await (const piece of response.body!.pipeThrough(new TextDecoderStream()) as any) text += piece;
  };
  // Its replica may be killed.
  const ended = read().then(events, events);
  return { ended, shows: (part: string) => expect.poll(() => text, SOON).toContain(part) };
}

/** The chat's world, where every request goes to one replica, and `other` on the same database. */
export function createReplicaWorld() {
  const world = createWidgetWorld();
  const other = {} as Instance;
  const shared = () => {
    const { DATABASE_URL, PATCHBAY_SECRET } = world.instance.runtime.settings;
    return {
      DATABASE_URL: DATABASE_URL!,
      PATCHBAY_SECRET: PATCHBAY_SECRET!,
      PATCHBAY_INTERNAL_CIDRS: '127.0.0.0/8',
    };
  };
  beforeAll(async () => void Object.assign(other, await startInstance(shared())));
  afterAll(() => other.close());

  return Object.assign(world, {
    other,
    shared,
    /** One more replica, as a process that a test can kill. */
    async startProcess() {
      const scratch = scratchDirectory();
      const replica = await startPatchbay({ ...shared(), PATCHBAY_DATA_DIR: scratch.path });
      onTestFinished(() => replica.stop('SIGKILL').then(scratch.remove));
      return { ...replica, api: restClient(replica.url) };
    },
    /** A conversation whose model calls an older server, which asks these questions while it holds the call. */
    async askingChat(...questions: Asked[]) {
      const { url, seen } = closedAfterTest(await startAskingServer('2025-11-25', [questions]));
      const { id } = await world.api.create('/tools', {
        displayName: 'Rooms',
        mcpUrl: url,
        mcpAllowedTools: null,
      });
      world.model.script({ calls: [{ name: 'book_room' }] });
      return { ...(await world.chatOn(undefined as never, id, await world.addAgent(id))), seen };
    },
    /** As stored. Unlike a request, this sets off no recovery. */
    async storedStatus(conversationId: string) {
      const where = { conversationId, role: 'assistant' } as const;
      return (await world.instance.runtime.db.message.findFirstOrThrow({ where })).status;
    },
  });
}
