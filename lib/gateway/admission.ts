import type { IncomingHttpHeaders } from 'node:http';
import type { Asker } from '@/lib/calls/types';
import type { Agent } from '@/lib/features/agents/schemas';
import { loadAgent } from '@/lib/features/agents/store';
import type { KeyHolder } from '@/lib/features/api-keys/key-holders';
import { roleCovers } from '@/lib/features/members/roles';
import type { Runtime } from '@/lib/features/runtime';
import { decodeHeaderValue } from '@/lib/mcp/wire';
import { LoadCache } from '@/lib/platform/load-cache';
import { refusal } from './rpc-error';

/** Who is calling which agent, and as whom. */
export interface Admitted {
  key: KeyHolder;
  agent: Agent;
  contact: Asker['contact'];
  conversationId: string | undefined;
}

const CONVERSATION_ID = /^[ -~]{1,200}$/;

const split = (pair: string): [string, string] => [
  pair.slice(0, pair.indexOf(' ')),
  pair.slice(pair.indexOf(' ') + 1),
];

/** Decides on a request from its headers, before its body is read. Warm, it reads nothing from the database. */
export class Admission {
  readonly #runtime: Runtime;
  readonly #agents: LoadCache<Agent>;
  readonly #contactIds: LoadCache<string>;

  constructor(runtime: Runtime) {
    const { db, changes } = runtime;
    this.#runtime = runtime;
    this.#agents = new LoadCache(
      async (pair) => {
        const [organizationId, slug] = split(pair);
        const row = await db.agent.findFirst({ where: { organizationId, slug }, select: { id: true } });
        return row && loadAgent(runtime, organizationId, row.id).catch(() => null);
      },
      { max: 5000 },
    );
    this.#contactIds = new LoadCache(
      async (pair) => {
        const [organizationId, sourceId] = split(pair);
        const where = { organizationId_sourceId: { organizationId, sourceId } };
        return (await db.contact.findUnique({ where, select: { id: true } }))?.id ?? null;
      },
      { max: 50_000 },
    );
    // What is remembered of an agent's names hangs on its object, and so goes with it.
    const forget = (): void => this.#agents.clear();
    changes.on('agent', forget).on('tool', forget).on('organization', forget).on('reset', forget);
  }

  async admit(slug: string, headers: IncomingHttpHeaders): Promise<Admitted> {
    const { origin, authorization } = headers;
    if (origin !== undefined && origin !== this.#runtime.publicUrl) {
      throw refusal(403, 'Pages of other origins cannot call the gateway.');
    }
    const key = await this.#runtime.keyHolders.findForGateway(authorization);
    if (!key) throw refusal(401, 'Send a valid API key as "Authorization: Bearer <key>".');
    if (!key.gateway && !roleCovers(key.role, 'tester')) {
      throw refusal(403, `This takes a gateway key or the role tester, and this key's is ${key.role}.`);
    }
    const agent = await this.#agents.get(`${key.organizationId} ${slug}`);
    if (!agent || key.gateway?.agentIds.includes(agent.id) === false) {
      throw refusal(404, 'This key can call no agent with that slug.');
    }

    const sourceId = headers['x-contact-source-id']?.toString();
    const contact = sourceId === undefined ? undefined : await this.#contact(key, sourceId);
    const given = headers['x-conversation-id']?.toString();
    if (given && !CONVERSATION_ID.test(given))
      throw refusal(400, 'X-Conversation-Id takes up to 200 ASCII characters.');
    // The prefix keeps it from naming a conversation of another key or contact, or one in the chat.
    return {
      key,
      agent,
      contact,
      conversationId: given ? `${key.id}:${contact?.id ?? ''}:${given}` : undefined,
    };
  }

  async #contact(key: KeyHolder, header: string): Promise<Asker['contact']> {
    if (!(key.gateway ? key.gateway.mayActForContacts : roleCovers(key.role, 'admin'))) {
      throw refusal(403, 'This key may not act for contacts, so it cannot send X-Contact-Source-Id.');
    }
    // Node reads a header's bytes as Latin-1.
    const sourceId = decodeHeaderValue(Buffer.from(header, 'latin1').toString());
    const pair = `${key.organizationId} ${sourceId}`;
    // The second try is for a source id that has passed to another contact.
    for (let tries = 0; tries < 2; tries++) {
      const id = await this.#contactIds.get(pair);
      if (!id) break;
      const contact = await this.#runtime.contacts.require(key.organizationId, id).catch(() => null);
      if (contact?.sourceId === sourceId) return contact;
      this.#contactIds.drop(pair);
    }
    throw refusal(400, 'No contact has the source id given in X-Contact-Source-Id. Add the contact first.');
  }
}
