import type { Conversation, Message } from '@/lib/chat/schemas';
import { applyEvent } from './apply-event';
import type { Answer, ChatBackend, Command, ReplyStream } from './backend';

const RECONNECT_MS = [250, 1000, 2000, 5000];

export interface ChatState {
  /** Null until the first message creates the conversation. */
  id: string | null;
  /** Null until it is created or loaded. */
  conversation: Conversation | null;
  /** Null until they are loaded. */
  messages: Message[] | null;
  /** A request is on its way, and the server has not yet taken or refused it. */
  waiting: boolean;
  /** The user's text, shown until the server's copy of it arrives. */
  outgoing: string | null;
  /** Why the conversation cannot be reached now. */
  outage: { error: unknown; final: boolean } | null;
}

export function isReplying({ messages, waiting }: ChatState): boolean {
  return waiting || messages?.at(-1)?.status === 'streaming';
}

function isRefusal(error: unknown): boolean {
  const status = (error as { status?: unknown } | null)?.status;
  return typeof status === 'number' && status < 500 && status !== 429;
}

/** One open conversation. Replies run on the server, so this only has to keep listening to them. */
export class ChatSession {
  private state: ChatState;
  private listening = new AbortController();
  private frame = 0;
  private readonly subscribers = new Set<() => void>();

  constructor(
    readonly backend: ChatBackend,
    id: string | null,
  ) {
    this.state = {
      id,
      conversation: null,
      messages: id ? null : [],
      waiting: false,
      outgoing: null,
      outage: null,
    };
  }

  readonly getState = (): ChatState => this.state;

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  };

  /** Loads the conversation and follows its running reply. Answers the function that stops that. */
  open(): () => void {
    if (this.state.id) void this.catchUp(this.state.id, this.listenAnew());
    return () => this.listening.abort();
  }

  send(content: string, attachments: string[] = []): Promise<void> {
    return this.request((id, signal) => this.backend.send(id, content, signal, attachments), content);
  }

  runCommand(command: Command): Promise<void> {
    return this.request((id, signal) => this.backend.runCommand(id, command, signal));
  }

  decide(pendingId: string, answer: Answer): Promise<void> {
    return this.request((id, signal) => this.backend.decide(id, pendingId, answer, signal));
  }

  async stop(): Promise<void> {
    if (this.state.id) await this.backend.stop(this.state.id);
  }

  private readonly notify = (): void => {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    for (const subscriber of this.subscribers) subscriber();
  };

  /** Text arrives faster than it can be drawn, so it is announced once per frame. */
  private set(change: Partial<ChatState>, isText = false): void {
    this.state = { ...this.state, ...change };
    if (isText) this.frame ||= requestAnimationFrame(this.notify);
    else this.notify();
  }

  private async create(): Promise<string> {
    const conversation = await this.backend.create();
    this.set({ id: conversation.id, conversation });
    return conversation.id;
  }

  private async load(id: string, signal: AbortSignal): Promise<void> {
    const { messages, ...conversation } = await this.backend.load(id, signal);
    if (!signal.aborted) this.set({ conversation, messages, outage: null });
  }

  private listenAnew(): AbortSignal {
    this.listening.abort();
    this.listening = new AbortController();
    return this.listening.signal;
  }

  private async follow(stream: ReplyStream, signal: AbortSignal, onEvent?: () => void): Promise<void> {
    for await (const event of await stream) {
      if (signal.aborted) return;
      const messages = applyEvent(this.state.messages ?? [], event);
      this.set({ messages, waiting: false, outgoing: null, outage: null }, event.type === 'text');
      onEvent?.();
    }
  }

  /** Settles as soon as the server has taken or refused the request. The reply goes on after that. */
  private request(
    start: (id: string, signal: AbortSignal) => ReplyStream,
    outgoing: string | null = null,
  ): Promise<void> {
    const signal = this.listenAnew();
    this.set({ waiting: true, outgoing });
    return new Promise((taken, refused) => {
      const run = async (): Promise<boolean> => {
        const id = this.state.id ?? (await this.create());
        if (!this.state.messages) await this.load(id, signal);
        await this.follow(start(id, signal), signal, taken);
        taken();
        return this.state.messages?.at(-1)?.status !== 'streaming';
      };
      void run()
        .catch(refused)
        .then((complete) => {
          if (signal.aborted) return;
          this.set({ waiting: false, outgoing: null });
          // After a refusal too: another tab may have moved the conversation on.
          if (!complete && this.state.id) void this.catchUp(this.state.id, signal);
        });
    });
  }

  private async catchUp(id: string, signal: AbortSignal): Promise<void> {
    for (let attempt = 0; !signal.aborted; attempt++) {
      try {
        await this.load(id, signal);
        if (signal.aborted) return;
        if (isReplying(this.state)) await this.follow(this.backend.watch(id, signal), signal);
        if (!isReplying(this.state)) return;
      } catch (error) {
        if (signal.aborted) return;
        this.set({ outage: { error, final: isRefusal(error) } });
        if (isRefusal(error)) return;
      }
      await new Promise((resume) => setTimeout(resume, RECONNECT_MS[attempt] ?? RECONNECT_MS.at(-1)));
    }
  }
}
