import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Bearer } from '@/lib/mcp/types';
import { PatchbayError } from '@/lib/platform/errors';
import { refusalByName } from './rules/allowlist';
import {
  grantHolder,
  mustConnect,
  planHeaders,
  staticHeaders,
  valuesFor,
  type PlannedHeader,
} from './rules/headers';
import { secrecyOf, type Secrecy } from './rules/secrets';
import type { Asker, CallRequest, GrantAccess, HeaderSet, Holdings, ToolTarget } from './types';

/** Asks as the organization itself, with only those headers that have no variable, whatever the `authSubject`. */
export const ORGANIZATION = Symbol('organization');
export type Who = Asker | typeof ORGANIZATION;

/** All that a server can tell about who is asking. */
export interface Identity {
  /** Why nothing may be sent as this identity: the tool is not for them, or they have to connect first. */
  refusal: PatchbayError | undefined;
  /** Equal for two identities exactly when they may share a catalog and, in one conversation, a session. */
  key: string;
  /** The contact or member, if it is one. */
  personId: string | undefined;
  /** For a person: the organization's own identity, whose catalog is the one that is pinned. */
  organization: (() => Promise<Identity>) | undefined;
  /** The conversation or the gateway client that has a session of its own, if any. */
  thread: string | undefined;
  /** Whether one user makes all the calls of its session. */
  isPersonal: boolean;
  headers: HeaderSet;
  maskedHeaders: HeaderSet;
  bearer: Bearer | undefined;
  /** Asked for at each use, because a refresh adds a token to it. */
  secrecy: () => Secrecy;
}

interface Resolution {
  verdict: 'ready' | 'must_connect' | 'not_offered';
  plan: PlannedHeader[];
  credential: HeaderSet | null;
  grant: GrantAccess | null;
}

/** All that an identity is worked out from, besides the ids in its key. Each is replaced when it changes. */
interface Sources extends Pick<Resolution, 'credential' | 'grant'> {
  target: ToolTarget;
  contact: Asker['contact'];
}

export class Identities {
  readonly #holdings: Holdings;
  readonly #known = new LRUCache<string, Sources & { identity: Identity }>({ max: 20_000, ttl: 10 * 60_000 });

  constructor(holdings: Holdings) {
    this.#holdings = holdings;
  }

  /** What would be sent, and why. The preview and the pipeline both go by this. */
  async examine(target: ToolTarget, who: Who): Promise<Resolution> {
    return resolution(await this.#sources(target, who), who);
  }

  async resolve(target: ToolTarget, who: Who): Promise<Identity> {
    const sources = await this.#sources(target, who);
    const key = who === ORGANIZATION ? target.id : `${target.id} ${idsOf(who)}`;
    const known = this.#known.get(key);
    const isCurrent =
      known?.target === target &&
      known.contact === sources.contact &&
      known.credential === sources.credential &&
      known.grant === sources.grant;
    if (isCurrent) return known.identity;
    const identity = this.#workOut(target, who, resolution(sources, who));
    this.#known.set(key, { ...sources, identity });
    return identity;
  }

  async #sources(target: ToolTarget, who: Who): Promise<Sources> {
    const asker = who === ORGANIZATION ? {} : who;
    const { contact } = asker;
    const holderId = grantHolder(target.authSubject, target.organizationId, asker);
    const credential = contact && holderId ? await this.#holdings.credential(target, contact.id) : null;
    const grant = holderId ? await this.#holdings.grant(target, holderId) : null;
    return { target, contact, credential, grant };
  }

  #workOut(target: ToolTarget, who: Who, { verdict, plan, credential, grant }: Resolution): Identity {
    const { contact, memberId, conversationId, client } = who === ORGANIZATION ? ({} as Asker) : who;
    const personId = contact?.id ?? (target.authSubject === 'member' ? memberId : undefined);
    const sent = plan.filter(({ state }) => state === 'sent');
    const usedGrant = sent.some(({ source }) => source === 'grant') ? grant : null;
    const filled = sent
      .filter(({ source }) => source !== 'conversation')
      .map(({ name, value }) => [name, value]);
    const facts = [
      target.id,
      target.url,
      target.timeoutSeconds,
      target.headers,
      personId,
      credential,
      grant?.id,
      filled,
    ];
    const key = hash('sha256', JSON.stringify(facts), 'base64');

    return {
      refusal: verdict === 'ready' ? undefined : refusal(target, verdict),
      key,
      personId,
      organization: personId ? () => this.resolve(target, ORGANIZATION) : undefined,
      thread: conversationId ?? client?.id,
      isPersonal: Boolean(personId ?? conversationId ?? client?.isOneUser),
      headers: Object.fromEntries(
        sent.filter(({ source }) => source !== 'grant').map(({ name, value }) => [name, value]),
      ),
      maskedHeaders: Object.fromEntries(sent.map(({ name, shown }) => [name, shown])),
      bearer: usedGrant ? bearerFor(usedGrant, target, contact !== undefined) : undefined,
      secrecy: followingTokens(target, credential, grant),
    };
  }

  /** Whether a call that has waited may still go out as it was planned. */
  async stillHolds({ target, name, caller }: CallRequest, { key }: Identity): Promise<boolean> {
    const current = await this.#holdings.current(target);
    return (
      current !== null &&
      !refusalByName(current, name, caller) &&
      (await this.resolve(current, caller)).key === key
    );
  }
}

/** The conversation comes last, since its id alone may hold a space. */
function idsOf({ contact, memberId, inboxId, client, agent, conversationId }: Asker): string {
  return `${contact?.id} ${memberId} ${inboxId} ${client?.id} ${agent?.id} ${agent?.version} ${conversationId ?? ''}`;
}

function resolution({ target, credential, grant }: Sources, who: Who): Resolution {
  const { authSubject, organizationId } = target;
  const asker = who === ORGANIZATION ? {} : who;
  const templates = who === ORGANIZATION ? staticHeaders(target.headers) : target.headers;
  const values = valuesFor(organizationId, asker);
  const plan = planHeaders({ authSubject, templates, values, credential, hasGrant: grant !== null });
  if (who === ORGANIZATION) return { verdict: 'ready', plan, credential, grant };
  const isOffered = grantHolder(authSubject, organizationId, asker);
  const verdict = !isOffered ? 'not_offered' : mustConnect(authSubject, plan) ? 'must_connect' : 'ready';
  return { verdict, plan, credential, grant };
}

function followingTokens(
  target: ToolTarget,
  credential: HeaderSet | null,
  grant: GrantAccess | null,
): () => Secrecy {
  let known: { tokens: readonly string[] | undefined; secrecy: Secrecy } | undefined;
  return () => {
    const tokens = grant?.secrets;
    if (!known || known.tokens !== tokens)
      known = { tokens, secrecy: secrecyOf(target, { credential, tokens }) };
    return known.secrecy;
  };
}

/** A 401 may be about a contact's credential or a variable. That must not end the grant that everyone shares. */
function bearerFor(grant: GrantAccess, target: ToolTarget, isForContact: boolean): Bearer {
  const hasVariables = Object.keys(staticHeaders(target.headers)).length < Object.keys(target.headers).length;
  if (target.authSubject !== 'shared' || !(isForContact || hasVariables)) return grant;
  return {
    get lastToken() {
      return grant.lastToken;
    },
    token: () => grant.token(),
    renew: (refused) => grant.renew(refused),
    wantScope: (scope) => grant.wantScope(scope),
    giveUp: async () => {},
  };
}

function refusal(
  { displayName, authSubject }: ToolTarget,
  verdict: 'must_connect' | 'not_offered',
): PatchbayError {
  if (verdict === 'must_connect') {
    const message = `This ${authSubject} has not connected an account to "${displayName}" yet, or has to connect it again.`;
    return new PatchbayError('AUTHORIZATION_REQUIRED', message);
  }
  return new PatchbayError(
    'TOOL_NOT_ALLOWED',
    authSubject === 'contact'
      ? `"${displayName}" runs with a contact's own access. Use it as a contact that has a sourceId.`
      : `"${displayName}" runs with a member's own access. Use it in the console, as yourself.`,
  );
}
