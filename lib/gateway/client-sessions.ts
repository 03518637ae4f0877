import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Runtime } from '@/lib/features/runtime';
import type { Topic } from '@/lib/platform/bus';
import type { Admitted } from './admission';
import type { QuestionMode } from './revisions';
import { refusal } from './rpc-error';

/** A client of a revision before 2026-07-28. */
export interface ClientSession {
  id: string;
  modes: QuestionMode[];
}

interface Known extends ClientSession {
  owner: string;
  hasEnded: boolean;
}

const ownerOf = ({ key, agent }: Admitted): string => `${key.id} ${agent.id}`;

/** A session is all in its signed id, so it needs no row and outlasts a restart. It is good for one key and one agent. */
export class ClientSessions {
  readonly #known = new LRUCache<string, Known>({ max: 50_000 });
  readonly #ended: Topic<string>;

  constructor(private readonly runtime: Runtime) {
    this.#ended = runtime.bus.topic('gateway sessions ended');
    this.#ended.subscribe((header) => this.#endHere(header));
  }

  /** Answers the value for `Mcp-Session-Id`. */
  start(admitted: Admitted, modes: QuestionMode[]): string {
    const claims = `${randomBytes(16).toString('base64url')}.${modes.join('-')}`;
    return `${claims}.${this.#sign(claims, ownerOf(admitted))}`;
  }

  find(admitted: Admitted, header: string): ClientSession {
    const owner = ownerOf(admitted);
    const session = this.#known.get(header) ?? this.#verify(header, owner);
    if (session?.owner === owner && !session.hasEnded) return session;
    throw refusal(404, 'This session is unknown. Initialize again.');
  }

  /** On every replica that is running. */
  end(header: string): Promise<void> {
    this.#endHere(header);
    return this.#ended.publish(header);
  }

  #endHere(header: string): void {
    const [id = ''] = header.split('.');
    this.#known.set(header, { id, modes: [], owner: '', hasEnded: true });
    this.runtime.upstreams.disconnect(id);
  }

  #verify(header: string, owner: string): Known | undefined {
    const [id = '', modes = ''] = header.split('.');
    const given = Buffer.from(header);
    const expected = Buffer.from(`${id}.${modes}.${this.#sign(`${id}.${modes}`, owner)}`);
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    const session = { id, modes: modes.split('-').filter(Boolean) as QuestionMode[], owner, hasEnded: false };
    this.#known.set(header, session);
    return session;
  }

  #sign(claims: string, owner: string): string {
    return createHmac('sha256', this.runtime.keyring.tokenKey)
      .update(`gateway session ${owner} ${claims}`)
      .digest('base64url');
  }
}
