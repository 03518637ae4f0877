import { setMaxListeners } from 'node:events';
import { PatchbayError } from '@/lib/platform/errors';
import type { Reply } from './reply';

/** The right to write to one conversation. */
export interface Claim {
  signal: AbortSignal;
  /** Lets others watch the reply. */
  show: (reply: Reply) => void;
  release: () => void;
}

interface Running {
  stop: () => void;
  /** Null when the claim was released before a reply began. */
  reply: Promise<Reply | null>;
  ended: Promise<void>;
}

/** The replies that this process is writing, at most one per conversation. */
export class LiveReplies {
  readonly #running = new Map<string, Running>();

  find(conversationId: string): Running | undefined {
    return this.#running.get(conversationId);
  }

  claim(conversationId: string): Claim {
    if (this.#running.has(conversationId)) {
      throw new PatchbayError(
        'CONFLICT',
        'A reply is still running in this conversation. Wait for it, or stop it.',
      );
    }
    const controller = new AbortController();
    // Every call of a step listens for it.
    setMaxListeners(0, controller.signal);
    let show: (reply: Reply | null) => void;
    let end: () => void;
    this.#running.set(conversationId, {
      stop: () => controller.abort(),
      reply: new Promise((resolve) => (show = resolve)),
      ended: new Promise((resolve) => (end = resolve)),
    });
    return {
      signal: controller.signal,
      show: (reply) => show(reply),
      release: () => {
        this.#running.delete(conversationId);
        show(null);
        end();
      },
    };
  }

  /** Resolves once no reply is running. */
  async drain(): Promise<void> {
    while (this.#running.size > 0) await Promise.all([...this.#running.values()].map(({ ended }) => ended));
  }
}
