import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { busOfOne, type Bus, type Topic } from '../bus';
import type { Postgres } from '../database/open';
import type { Keyring } from '../keyring';
import { FrameReader } from './frames';
import { Hearing } from './hearing';
import { Outbox } from './outbox';

type Envelope = [topic: string, fromReplicaId: string, message: unknown];

const EVERYONE = 'patchbay';
/** Sealed, because any role that can connect to the database may listen and notify, and messages hold replies. */
const PLACE = { rowId: 'bus', column: 'message' };

export async function openBus(postgres: Postgres | null, keyring: Keyring, log: Logger): Promise<Bus> {
  if (!postgres) return busOfOne();
  const { replicaId } = postgres;
  const outbox = new Outbox(postgres.pool);
  const frames = new FrameReader();
  const topics = new EventEmitter().setMaxListeners(0);
  const hearing = new Hearing({
    url: postgres.url,
    replicaId,
    channels: [EVERYONE, replicaId],
    log,
    failures: () => outbox.failures,
  }).setMaxListeners(0);

  hearing.on('frame', (frame) => {
    try {
      const sealed = frames.read(frame);
      if (!sealed) return;
      const [topic, from, message] = JSON.parse(keyring.open(sealed, PLACE)) as Envelope;
      if (from !== replicaId) topics.emit(topic, message, from);
    } catch (error) {
      log.error({ err: error }, "Another replica's message could not be handled");
      hearing.emit('gap');
    }
  });
  await hearing.untilHeard().catch(async (error: unknown) => {
    await hearing.close();
    throw error;
  });

  return {
    replicaId,
    isShared: true,
    topic: <Message>(name: string): Topic<Message> => ({
      publish: (message, toReplicaId = EVERYONE) =>
        outbox.send(
          toReplicaId,
          keyring.seal(JSON.stringify([name, replicaId, message] satisfies Envelope), PLACE),
        ),
      subscribe(listener) {
        topics.on(name, listener);
        return () => topics.off(name, listener);
      },
    }),
    onGap(listener) {
      hearing.on('gap', listener);
      return () => hearing.off('gap', listener);
    },
    close: () => outbox.drain().then(() => hearing.close()),
  };
}
