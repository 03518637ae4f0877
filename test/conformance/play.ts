import assert from 'node:assert/strict';
import { startInstance, type Instance } from '../support/instance';
import { useOverRest, type Scenario } from './rest';

/** A direct REST call cannot answer a server's question, so these use the pipeline as chat and the gateway do. */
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
    await (ELICITING.has(scenario.name) ? usePipeline : useOverRest)(instance, scenario);
  } catch (error) {
    if (stop?.test(String(error))) return `stopped, as it should. ${String(error)}`;
    throw error;
  } finally {
    await instance.close();
  }
  assert.equal(stop, undefined, 'Patchbay should have stopped.');
  return 'to the end.';
}

async function usePipeline({ runtime, api }: Instance, { mcpUrl }: Scenario) {
  const { id } = await api.create('/tools', { displayName: 'Conformance', mcpUrl, timeoutSeconds: 60 });
  const target = await runtime.targets.require((await api.get('/organization')).body.id, id);
  const caller = { actorId: 'conformance', source: 'api' } as const;
  async function call(name: string) {
    const request = { target, caller, name, arguments: {} };
    let step = await runtime.calls.converse(request);
    while (step.status === 'input_required') {
      const answers = Object.fromEntries(
        Object.keys(step.questions).map((key) => [key, { action: 'accept' } as const]),
      );
      step = await runtime.calls.converse({ ...request, resume: { state: step.state, answers } });
    }
    if ('error' in step) throw step.error;
  }
  // Together, so that one call's answers would have the chance to leak into another.
  await Promise.all([...(await runtime.calls.catalog(target, caller)).entries.keys()].map(call));
}
