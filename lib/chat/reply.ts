import { EventEmitter, on } from 'node:events';
import type { Database } from '@/lib/platform/database/client';
import type { ChatEvent, Message } from './schemas';
import { savePart } from './store/messages';
import {
  addressOf,
  waitingCallsIn,
  publicMessage,
  publicPart,
  type Hidden,
  type StoredCall,
  type StoredMessage,
  type StoredPart,
} from './store/parts';

const TEXT_SAVE_DELAY_MS = 300;

/** An assistant message while it is written: every change goes to its listeners and to the database. */
export class Reply {
  readonly #db: Database;
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #unsaved = new Set<number>();
  #writes: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #hasEnded = false;
  /** Its last status is being stored, so others may see it as ended already. */
  isEnding = false;
  /** Throws once it may not be written any more. */
  checkClaim = (): void => {};

  constructor(
    db: Database,
    readonly message: StoredMessage,
  ) {
    this.#db = db;
  }

  get parts(): readonly StoredPart[] {
    return this.message.parts;
  }

  get isWaiting(): boolean {
    return waitingCallsIn(this.parts).length > 0;
  }

  /** The given messages and this one as it is now, then every change until it ends or pauses. */
  watch(before: StoredMessage[] = []): AsyncGenerator<ChatEvent> {
    const opening = [...before, this.message].map(publicMessage);
    // Subscribed here and not in the generator, so that nothing is missed before it is first read.
    const changes = this.#hasEnded ? [] : on(this.#events, 'change', { close: ['end'] });
    return (async function* () {
      for (const message of opening) yield { type: 'message', message };
      for await (const [event] of changes) yield event as ChatEvent;
    })();
  }

  add(part: StoredPart): number {
    const index = this.parts.length;
    this.set(index, part);
    return index;
  }

  set(index: number, part: StoredPart): void {
    this.message.parts[index] = part;
    this.#unsaved.add(index);
    this.#emit({ type: 'part', messageId: this.message.id, index, part: publicPart(part) });
  }

  updateCall(callId: string, changes: Partial<StoredCall>): void {
    const { position } = addressOf(callId);
    const call = this.parts[position] as StoredCall;
    this.set(position, { ...call, ...changes, hidden: { ...call.hidden, ...changes.hidden } });
  }

  /** Changes only what listeners never see. */
  annotate(index: number, hidden: Hidden): void {
    const part = this.parts[index];
    if (!part) return;
    this.message.parts[index] = { ...part, hidden: { ...part.hidden, ...hidden } };
    this.#unsaved.add(index);
  }

  appendText(index: number, delta: string): void {
    const part = this.parts[index];
    if (part?.type !== 'text') return;
    this.message.parts[index] = { ...part, text: part.text + delta };
    this.#unsaved.add(index);
    this.#emit({ type: 'text', messageId: this.message.id, index, delta });
    // What a failed write leaves unsaved is tried again by the next one, which reports it.
    this.#timer ??= setTimeout(() => void this.save().catch(() => {}), TEXT_SAVE_DELAY_MS);
  }

  /** Writes what changed, and the status with it, in one transaction. */
  save(status?: Message['status']): Promise<void> {
    if (status) this.isEnding = true;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const write = this.#writes.then(() => this.#write(status));
    this.#writes = write.catch(() => {});
    return write;
  }

  /** Tells the listeners how it ended, and closes their streams. */
  end(status: Message['status']): void {
    this.message.status = status;
    this.#hasEnded = true;
    this.#emit({ type: 'status', messageId: this.message.id, status });
    this.#events.emit('end');
  }

  #emit(event: ChatEvent): void {
    this.#events.emit('change', event);
  }

  async #write(status: Message['status'] | undefined): Promise<void> {
    const changed = [...this.parts.entries()].filter(([index]) => this.#unsaved.delete(index));
    if (changed.length === 0 && !status) return;
    const { id: messageId, organizationId } = this.message;
    try {
      await this.#db.$transaction(async (tx) => {
        for (const [position, part] of changed)
          await savePart(tx, { organizationId, messageId, position }, part);
        if (status)
          await tx.message.update({ where: { id: messageId }, data: { status }, select: { id: true } });
        this.checkClaim();
      });
    } catch (error) {
      for (const [index] of changed) this.#unsaved.add(index);
      throw error;
    }
  }
}
