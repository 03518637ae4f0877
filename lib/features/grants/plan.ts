import { OAuthFailure, type OAuthFault } from '@/lib/oauth/failure';
import { issuerKey } from '@/lib/oauth/metadata';
import { PatchbayError, type ErrorCode } from '@/lib/platform/errors';
import type { Runtime } from '../runtime';
import type { Scope } from '../scope';
import { callbackUrls } from './callback-urls';
import { clientSourceFor } from './clients';
import type { AuthorizationPlan } from './schemas';

const CODE_BY_FAULT: Partial<Record<OAuthFault, ErrorCode>> = {
  not_allowed: 'URL_NOT_ALLOWED',
  unreachable: 'UPSTREAM_FAILED',
};

/** Turns an `OAuthFailure` into an operation's error. What was discovered may be the cause, so it is dropped. */
export async function explainingFailure<Result>(
  runtime: Runtime,
  toolId: string,
  work: Promise<Result>,
): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof OAuthFailure)) throw error;
    runtime.grants.discoveries.drop(toolId);
    throw new PatchbayError(CODE_BY_FAULT[error.fault] ?? 'CONNECTION_FAILED', error.message, {
      cause: error.fault,
      ...(error.fault === 'no_client' && { callbackUrls: callbackUrls(runtime.publicUrl) }),
    });
  }
}

/** What an authorization would ask for. It registers nothing and starts nothing. */
export async function planAuthorization(
  { runtime, organizationId }: Scope,
  toolId: string,
): Promise<AuthorizationPlan> {
  const target = await runtime.targets.require(organizationId, toolId);
  const { server, resource, scope } = await explainingFailure(
    runtime,
    toolId,
    runtime.grants.discoveries.of(target),
  );
  return {
    issuer: server.issuer,
    resource,
    scopes: scope.names,
    scopeSource: scope.source,
    client: clientSourceFor(runtime, target, server),
    callbackUrls: callbackUrls(runtime.publicUrl),
  };
}

/** For a provider that has lost the client and says so only on its own error page. Grants keep their client. */
export async function resetRegistration(scope: Scope, toolId: string): Promise<void> {
  const { runtime, organizationId } = scope;
  runtime.grants.discoveries.drop((await runtime.targets.require(organizationId, toolId)).id);
  const issuer = issuerKey((await planAuthorization(scope, toolId)).issuer);
  await scope.commit(
    toolId,
    (tx) => tx.oAuthClient.deleteMany({ where: { organizationId, issuer } }),
    () => ({ issuer }),
  );
}
