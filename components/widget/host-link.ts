import type { HostState, Memory, ToHost, ToWidget } from './protocol';

/** The widget's line to the page that frames it. No other window is heard, and none is told anything. */
export class HostLink {
  #state: HostState | null = null;
  #origin: string | undefined;
  readonly #subscribers = new Set<() => void>();

  /** Null until the host has spoken. */
  readonly getState = (): HostState | null => this.#state;

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  };

  /** Answers the function that stops listening. */
  listen(allowedOrigins: string[]): () => void {
    const receive = ({ origin, source, data }: MessageEvent<ToWidget | null>): void => {
      const isConsole = origin === location.origin;
      const isHost = source === parent && parent !== window && (isConsole || allowedOrigins.includes(origin));
      if (!isHost || data?.type !== 'patchbay:state') return;
      this.#origin = origin;
      this.#set({ ...data, preview: isConsole ? data.preview : undefined });
    };
    addEventListener('message', receive);
    // Which of the allowed origins the parent has is not known yet, and this message holds nothing.
    parent.postMessage({ type: 'patchbay:ready' } satisfies ToHost, '*');
    return () => removeEventListener('message', receive);
  }

  tell(message: ToHost): void {
    if (this.#origin) parent.postMessage(message, this.#origin);
  }

  remember(memory: Memory): void {
    if (this.#state) this.#set({ ...this.#state, memory: { ...this.#state.memory, ...memory } });
    this.tell({ type: 'patchbay:remember', memory });
  }

  askForToken(reason: string): void {
    if (this.#state) this.#set({ ...this.#state, isTokenMissing: false });
    this.tell({ type: 'patchbay:renew', reason });
  }

  #set(state: HostState): void {
    this.#state = state;
    for (const subscriber of this.#subscribers) subscriber();
  }
}
