import { loadAgent } from '../agents/store';
import { askerOf } from '../contacts/asker';
import type { Scope } from '../scope';
import { resolveHeaders } from './headers';
import type { HeaderPreview, PreviewHeadersInput } from './schemas';

const SAMPLE_CONVERSATION = 'conv_example';

/** What someone's call in a conversation would carry, by the pipeline's own rules. Nothing is sent. */
export async function previewHeaders(scope: Scope, input: PreviewHeadersInput): Promise<HeaderPreview> {
  const { runtime, organizationId } = scope;
  const stored = await runtime.targets.require(organizationId, input.id);
  const agent = input.agentId ? await loadAgent(runtime, organizationId, input.agentId) : undefined;
  const asker = { ...(await askerOf(scope, input.contactId)), agent, conversationId: SAMPLE_CONVERSATION };
  const authSubject = input.authSubject ?? stored.authSubject;
  const target = { ...stored, authSubject, headers: resolveHeaders(input.rawMcpHeader, stored.url, stored) };

  const { verdict, plan } = await runtime.identities.examine(target, asker);
  const headers = plan.map(({ name, shown, source, state, missingVariable }) => ({
    name,
    value: shown,
    source,
    state,
    missingVariable,
  }));
  return { verdict, headers };
}
