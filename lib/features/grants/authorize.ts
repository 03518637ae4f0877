import { authorityOf, authorizationLink } from '@/lib/oauth/authorization';
import type { Discovery } from '@/lib/oauth/discovery';
import { issuerKey } from '@/lib/oauth/metadata';
import { unionOf } from '@/lib/oauth/scope';
import { checkEndpoint, wireOf } from '@/lib/oauth/wire';
import type { Grant as GrantRow } from '@/lib/platform/database/generated/client';
import { transact } from '@/lib/platform/database/transact';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { secondsToWait } from '@/lib/platform/rate-limits';
import { roleCovers } from '../members/roles';
import type { Scope } from '../scope';
import type { Target } from '../tools/targets';
import { activateGrant, auditGrant, stillApplies } from './activate';
import { callbackUrls } from './callback-urls';
import { clientFor } from './clients';
import { FLOW_SECONDS, hashOf, normalizeCode } from './codes';
import { requireAdmin, resolveHolder, type Holder } from './holders';
import { explainingFailure } from './plan';
import { getGrant } from './read';
import type { Authorization, ConfirmAuthorizationInput, Grant, StartAuthorizationInput } from './schemas';
import { openFlow, openGrant, sealFlow } from './store';

const GIVE_NO_ACCESS = ['openid', 'offline_access'];
const REGISTRATION_MS = 15_000;

export async function startAuthorization(
  scope: Scope,
  input: StartAuthorizationInput & { isFromChat?: boolean },
): Promise<Authorization> {
  const { target, holder, isAnonymous } = await resolveHolder(scope, input);
  if (isAnonymous) {
    throw fieldError(
      'contactId',
      'An anonymous contact cannot connect an account. Give the contact a sourceId first.',
    );
  }
  if (input.scope !== undefined) requireAdmin(scope, 'Choosing the scope');
  if (input.handOver && !scope.actor.memberId && !scope.actor.guest) {
    throw fieldError(
      'handOver',
      'A popup is for the console and the widget. With an API key, the callback page shows a code.',
    );
  }
  return explainingFailure(scope.runtime, target.id, createFlow(scope, target, holder, input));
}

async function createFlow(
  { runtime, actor }: Scope,
  target: Target,
  holder: Holder,
  input: Parameters<typeof startAuthorization>[1],
): Promise<Authorization> {
  const { db, keyring, grants, publicUrl } = runtime;
  const { toolId, holderId } = holder;
  const held = await db.grant.findUnique({ where: { toolId_holderId: { toolId, holderId } } });
  // A refusal is what a move to another authorization server looks like.
  if (held?.refusal) grants.discoveries.drop(toolId);
  const discovery = await grants.discoveries.of(target);
  const { server, resource } = discovery;

  const wire = wireOf(runtime.http.forTool(toolId), REGISTRATION_MS);
  const endpoint = new URL(server.authorization_endpoint);
  const isOwnPage = endpoint.href.startsWith(`${publicUrl}/`);
  if (!isOwnPage) await checkEndpoint(wire, endpoint, 'browser');
  await checkEndpoint(wire, new URL(server.token_endpoint), 'patchbay');
  const client = await clientFor(runtime, wire, target, server);

  const isSameIssuer =
    held && issuerKey(openGrant(keyring, held).authority.server.issuer) === issuerKey(server.issuer);
  const isAdminsOwnAct = roleCovers(actor.role, 'admin') && !input.isFromChat && !input.handOver;
  const scopes =
    input.scope === undefined
      ? scopesFor(discovery, isSameIssuer ? held : null, isAdminsOwnAct)
      : unionOf(input.scope);
  const redirectUri = callbackUrls(publicUrl)[holder.contactId ? 'contact' : 'member'];
  const { url, state, codeVerifier } = await authorizationLink({
    endpoint: endpoint.href,
    clientId: client.id,
    redirectUri,
    resource,
    scope: scopes,
    // OpenID Connect Core, 3.1.2.1. A provider that does not know it ignores it (RFC 6749, 3.1).
    extraParameters: {
      ...(input.locale && { ui_locales: input.locale }),
      ...target.registry?.extraAuthorizeParams,
    },
  });

  const id = newId('flow');
  const finish = input.handOver ?? (actor.memberId && !holder.contactId ? 'session' : 'code');
  const expiresAt = new Date(Date.now() + FLOW_SECONDS * 1000);
  const sealedDetails = sealFlow(keyring, id, {
    finish,
    starterId: actor.memberId,
    origin: target.url.origin,
    authority: authorityOf(server, client, resource),
    redirectUri,
    codeVerifier,
    scope: scopes.join(' ') || null,
    locale: input.locale,
  });
  await transact(db, [holder.organizationId, holderId], async (tx) => {
    await tx.authorizationFlow.create({
      data: { id, ...holder, stateHash: hashOf(keyring, 'state', state), sealedDetails, expiresAt },
    });
    await auditGrant(tx, actor, 'grant.requested', holder);
  });
  return { url, finish, expiresAt: expiresAt.toISOString() };
}

function scopesFor({ scope }: Discovery, held: GrantRow | null, isAdminsOwnAct: boolean): string[] {
  // The provider's whole list may hold anything, so nobody is asked for it before an admin could trim it.
  const fromWholeList =
    held?.scope ?? scope.names.filter((name) => isAdminsOwnAct || GIVE_NO_ACCESS.includes(name));
  const base = scope.source === 'authorization_server' ? fromWholeList : scope.names;
  return held?.wantedScope == null ? unionOf(base) : unionOf(base, held.scope, held.wantedScope);
}

/** Activates the grant that the code was shown for. The code works once, and only for its own tool and holder. */
export async function confirmAuthorization(scope: Scope, input: ConfirmAuthorizationInput): Promise<Grant> {
  const { runtime, actor } = scope;
  const { db, keyring, grants } = runtime;
  const { target, holder } = await resolveHolder(scope, input);
  const attempts = `${holder.toolId} ${holder.holderId}`;
  // Counted first, so that guesses sent in parallel count too.
  await grants.codeAttempts.consume(attempts).catch(tooManyCodes);

  const codeHash = hashOf(keyring, 'code', normalizeCode(input.code));
  const flow = await db.authorizationFlow.findFirst({
    where: { ...holder, codeHash, expiresAt: { gt: new Date() } },
  });
  const details = flow && openFlow(keyring, flow);
  const isValid =
    details?.tokens &&
    stillApplies(target, holder, details) &&
    (details.finish !== 'popup' || details.starterId === actor.memberId);
  if (!flow || !isValid || !(await activateGrant(runtime, actor, flow, details))) {
    throw fieldError(
      'code',
      'That code is wrong, has expired or was already used. Check it, or connect again for a new one.',
    );
  }
  await grants.codeAttempts.reward(attempts);
  return getGrant(runtime, holder);
}

function tooManyCodes(refusal: unknown): never {
  const retryAfterSeconds = secondsToWait(refusal);
  const message = `Too many wrong codes. Try again in ${Math.ceil(retryAfterSeconds / 60)} min.`;
  throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds });
}
