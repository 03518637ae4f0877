import assert from 'node:assert/strict';
import type { Instance } from '../support/instance';
import type { Answer } from '../support/rest-client';

export interface Scenario {
  name: string;
  mcpUrl: string;
  context: {
    client_id?: string;
    client_secret?: string;
    toolCalls?: { name: string; arguments: object }[];
  };
}

/** Patchbay never starts an authorization itself. This is how often a patient admin would. */
const MAX_AUTHORIZATIONS = 3;

/** What an integrator does: add the tool, authorize when asked to, and call every server tool. */
export async function useOverRest({ api }: Instance, { mcpUrl, context }: Scenario) {
  if (context.client_id) {
    await api.create('/mcp/private-registry', {
      name: 'Registered beforehand',
      remoteMcpUrl: mcpUrl,
      authType: 'oauth',
      oauthClientId: context.client_id,
      oauthClientSecret: context.client_secret,
    });
  }
  const tool = await api.create('/tools', { displayName: 'Conformance', mcpUrl, timeoutSeconds: 60 });
  const path = `/tools/${tool.id}`;

  const tried = new Set<string>();
  async function authorized(request: () => Promise<Answer>) {
    let answer = await request();
    while (answer.body.code === 'AUTHORIZATION_REQUIRED' && tried.size < MAX_AUTHORIZATIONS) {
      const link = new URL((await api.create(`${path}/authorize`, {})).url);
      // Asking the same server for the same scope again would not help.
      const wish = `${link.origin} ${link.searchParams.get('scope')}`;
      if (tried.has(wish)) break;
      tried.add(wish);
      await api.create(`${path}/authorize/confirm`, { code: await visit(link) });
      answer = await request();
    }
    if (answer.status !== 200 || answer.body.result?.isError) throw new Error(answer.text);
    return answer.body;
  }

  const { results } = await authorized(() => api.get(`${path}/server-tools`));
  for (const { name, inputSchema, skippedReason } of results) {
    const given = context.toolCalls?.find((call) => call.name === name);
    const call = () =>
      api.post(`${path}/call`, { name, arguments: given?.arguments ?? sampleFor(inputSchema) });
    if (skippedReason) assert.notEqual((await call()).status, 200, `${name} should be refused.`);
    else await authorized(call);
  }
}

/** Follows an authorization link as a browser would, on loopback only. Answers the code to confirm. */
async function visit(url: URL): Promise<string> {
  assert.equal(url.hostname, 'localhost');
  const response = await fetch(url, { redirect: 'manual', headers: { accept: 'application/json' } });
  const location = response.headers.get('location');
  const text = await response.text();
  if (location) return visit(new URL(location, url));
  if (!response.ok) throw new Error(`${url.pathname} answered ${response.status}: ${text}`);
  return JSON.parse(text).code;
}

function sampleFor({ required = [], properties }: { required?: string[]; properties?: any }) {
  return Object.fromEntries(required.map((name) => [name, properties[name].type === 'number' ? 2 : 'text']));
}
