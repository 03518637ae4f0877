import { codeIn } from '@/lib/oauth/authorization';
import { OAuthFailure } from '@/lib/oauth/failure';
import { exchangeCode, type Tokens } from '@/lib/oauth/tokens';
import { wireOf } from '@/lib/oauth/wire';
import type { AuthorizationFlow as FlowRow, Prisma } from '@/lib/platform/database/generated/client';
import { roleCovers } from '../members/roles';
import { actorOfSession } from '../members/sessions';
import type { Runtime } from '../runtime';
import type { Actor } from '../scope';
import { activateGrant, stillApplies } from './activate';
import { forgetRefusedClient } from './clients';
import { FLOW_SECONDS, hashOf, newCode, normalizeCode } from './codes';
import { WITH_PARTIES } from './read';
import { revokeQuietly } from './revoke';
import type { CallbackOutcome, CallbackProblem } from './schemas';
import { openFlow, sealFlow, type FlowDetails } from './store';

const EXCHANGE_MS = 20_000;

/** Takes the browser's return from the authorization server. Whatever comes of it, the state is used up. */
export async function finishAuthorization(
  runtime: Runtime,
  parameters: URLSearchParams,
  sessionId: string | undefined,
): Promise<{ outcome: CallbackOutcome; locale?: string }> {
  const { db, keyring } = runtime;
  const stateHash = hashOf(keyring, 'state', parameters.get('state') ?? '');
  const flow = await db.authorizationFlow.findUnique({ where: { stateHash }, include: WITH_PARTIES });
  if (!flow) return { outcome: { kind: 'problem', problem: 'unknown' } };
  const details = openFlow(keyring, flow);
  return { outcome: await finishFlow(runtime, flow, details, parameters, sessionId), locale: details.locale };
}

async function finishFlow(
  runtime: Runtime,
  flow: Prisma.AuthorizationFlowGetPayload<{ include: typeof WITH_PARTIES }>,
  details: FlowDetails,
  parameters: URLSearchParams,
  sessionId: string | undefined,
): Promise<CallbackOutcome> {
  const { db } = runtime;
  const state = parameters.get('state') ?? '';
  const person = (flow.contact ?? flow.member?.user)?.name ?? null;
  const parties = { organization: flow.organization.name, tool: flow.tool.displayName, person };
  // A contact in the widget has no session here. Their token, which the code needs, stands in for it.
  const needsSession = details.finish !== 'code' && details.starterId !== null;
  const starter = needsSession ? await signedInStarter(runtime, flow, details, sessionId) : null;
  const backTo = flow.memberId ? '/connectors' : `/tools/${flow.toolId}`;
  const retryAt = flow.memberId ? backTo : `${backTo}?tab=authorization`;
  const failed = (problem: CallbackProblem, detail?: string): CallbackOutcome => ({
    kind: 'problem',
    problem,
    parties,
    detail,
    backTo: starter && details.finish === 'session' ? retryAt : undefined,
  });

  const now = new Date();
  const { count } = await db.authorizationFlow.updateMany({
    where: { id: flow.id, returnedAt: null, expiresAt: { gt: now } },
    data: { returnedAt: now, expiresAt: new Date(now.getTime() + FLOW_SECONDS * 1000) },
  });
  if (count === 0) return failed(flow.returnedAt || flow.expiresAt > now ? 'used' : 'expired');
  // The code is never exchanged, so whoever was sent this link has given nothing away.
  if (needsSession && !starter) return failed('not_starter');
  if (!stillApplies(await runtime.targets.get(flow.organizationId, flow.toolId), flow, details))
    return failed('changed');

  const tokens = await redeem(runtime, flow, details, parameters);
  if (tokens instanceof OAuthFailure) {
    return tokens.fault === 'denied'
      ? failed('denied')
      : failed(tokens.fault === 'wrong_issuer' ? 'wrong_issuer' : 'failed', tokens.message);
  }

  if (starter && details.finish === 'session') {
    if (await activateGrant(runtime, starter, flow, { ...details, tokens }))
      return { kind: 'connected', parties, backTo };
  } else {
    const code = await holdForCode(runtime, flow.id, { ...details, tokens });
    if (code)
      return details.finish === 'popup'
        ? { kind: 'popup', parties, code, state }
        : { kind: 'code', parties, code };
  }
  await revokeQuietly(runtime, [{ ...details, tokens, http: runtime.http.forTool(flow.toolId) }]);
  return failed('changed');
}

/** The member who started, if this is their browser and their role still allows it. Any organization may be open. */
async function signedInStarter(
  { db }: Runtime,
  flow: FlowRow,
  { starterId }: FlowDetails,
  sessionId: string | undefined,
): Promise<Actor | null> {
  const actor = await actorOfSession(db, sessionId);
  if (!actor?.userId || !starterId) return null;
  const member = await db.member.findFirst({ where: { id: starterId, userId: actor.userId } });
  return member && roleCovers(member.role, flow.memberId ? 'member' : 'admin') ? actor : null;
}

async function redeem(
  runtime: Runtime,
  flow: FlowRow,
  details: FlowDetails,
  parameters: URLSearchParams,
): Promise<Tokens | OAuthFailure> {
  const { authority, codeVerifier, redirectUri } = details;
  const { organizationId, toolId } = flow;
  try {
    const wire = wireOf(runtime.http.forTool(toolId), EXCHANGE_MS);
    const tokens = await exchangeCode(wire, authority, {
      code: codeIn(parameters, authority),
      codeVerifier,
      redirectUri,
    });
    return { ...tokens, scope: tokens.scope ?? details.scope };
  } catch (error) {
    if (!(error instanceof OAuthFailure)) throw error;
    if (error.fault === 'denied') return error;
    runtime.log.warn({ toolId, problem: error.message }, 'An authorization failed');
    runtime.grants.discoveries.drop(toolId);
    await forgetRefusedClient(runtime, organizationId, authority, error);
    return error;
  }
}

/** Null when the flow was cancelled meanwhile. */
async function holdForCode(
  { db, keyring }: Runtime,
  id: string,
  details: FlowDetails,
): Promise<string | null> {
  const code = newCode();
  const { count } = await db.authorizationFlow.updateMany({
    where: { id },
    data: {
      codeHash: hashOf(keyring, 'code', normalizeCode(code)),
      sealedDetails: sealFlow(keyring, id, details),
    },
  });
  return count === 1 ? code : null;
}
