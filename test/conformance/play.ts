import assert from 'node:assert/strict';
import { listTools } from '@/lib/mcp/list-tools';
import { McpSession } from '@/lib/mcp/session';
import { startInstance, type Instance } from '../support/instance';
import { useOverRest, type Scenario } from './rest';

/** No REST call can answer a server's question, so these use a session directly. */
const ELICITING = new Set(['elicitation-sep1034-client-defaults', 'sep-2322-client-request-state']);

/**
 * The suite expects this exact client id. It is set for one scenario only, since in another the suite would
 * try to fetch it.
 */
const SETTINGS: Record<string, Record<string, string>> = {
  'auth/basic-cimd': {
    PATCHBAY_OAUTH_CLIENT_METADATA_URL: 'https://conformance-test.local/client-metadata.json',
  },
};

/** The suite sees only that a client stopped. Here it must also stop for the right reason. */
const STOPS: Record<string, RegExp> = {
  'auth/scope-retry-limit': /AUTHORIZATION_REQUIRED/,
  'auth/resource-mismatch': /does not cover/,
  'auth/metadata-issuer-mismatch': /wrong_issuer/,
  'auth/iss-supported-missing': /WRONG_ISSUER/,
  'auth/iss-wrong-issuer': /WRONG_ISSUER/,
  'auth/iss-unexpected': /WRONG_ISSUER/,
  'auth/iss-normalized': /WRONG_ISSUER/,
};

/** Plays one scenario on an instance that can reach only loopback. Answers how it ended. */
export async function play(scenario: Scenario): Promise<string> {
  const instance = await startInstance(SETTINGS[scenario.name]);
  const stop = STOPS[scenario.name];
  try {
    await (ELICITING.has(scenario.name) ? useSession : useOverRest)(instance, scenario);
  } catch (error) {
    if (stop?.test(String(error))) return `stopped, as it should. ${String(error)}`;
    throw error;
  } finally {
    await instance.close();
  }
  assert.equal(stop, undefined, 'Patchbay should have stopped.');
  return 'to the end.';
}

async function useSession({ runtime }: Instance, { mcpUrl }: Scenario) {
  const session = await McpSession.open(runtime.http, {
    url: new URL(mcpUrl),
    headers: {},
    timeoutMs: 60_000,
    onElicit: () => ({ action: 'accept', content: {} }),
  });
  try {
    const { definitions } = await listTools(session);
    // Together, so that one call's answers would have the chance to leak into another.
    await Promise.all(definitions.map((definition) => session.call(definition, {}, {})));
  } finally {
    await session.close();
  }
}
