import type { Asker, AuthSubject, HeaderSet } from '../types';
import { substitute, variablesIn, type VariableValues } from './variables';

/** The same for every value, so it gives away neither a character nor a length. */
export const MASK = '••••';
const CONVERSATION_HEADER = 'X-Conversation-Id';

type Source = 'conversation' | 'grant' | 'tool' | 'credential';

/** Later sources override earlier ones. */
const ORDER: Record<AuthSubject, Source[]> = {
  shared: ['conversation', 'grant', 'tool', 'credential'],
  contact: ['conversation', 'tool', 'credential', 'grant'],
  member: ['conversation', 'tool', 'grant'],
};

export interface HeaderSources {
  authSubject: AuthSubject;
  templates: HeaderSet;
  values: VariableValues;
  credential: HeaderSet | null;
  hasGrant: boolean;
}

export interface PlannedHeader {
  name: string;
  source: Source;
  state: 'sent' | 'overridden' | 'left_out';
  /** Empty for the grant, whose token is added to each request as it leaves. */
  value: string;
  /** The value with all but its variables masked. */
  shown: string;
  variables: string[];
  missingVariable?: string;
}

export function maskHeaders(headers: HeaderSet): Record<string, string> {
  return Object.fromEntries(Object.keys(headers).map((name) => [name, MASK]));
}

export function staticHeaders(templates: HeaderSet): HeaderSet {
  return Object.fromEntries(Object.entries(templates).filter(([, value]) => variablesIn(value).length === 0));
}

export function valuesFor(
  organizationId: string,
  { contact, conversationId, inboxId, agent }: Asker,
): VariableValues {
  return {
    contact_id: contact?.id,
    source_id: contact?.sourceId,
    contact_name: contact?.name,
    conversation_id: conversationId,
    inbox_id: inboxId,
    organization_id: organizationId,
    agent_slug: agent?.slug,
    agent_version: agent && String(agent.version),
  };
}

function fromTemplate(name: string, template: string, values: VariableValues): PlannedHeader {
  const header = { name, source: 'tool', variables: variablesIn(template) } as const;
  const filled = substitute(template, values);
  const masked = substitute(template, values, (literal) => literal && MASK);
  return 'value' in filled && 'value' in masked
    ? { ...header, state: 'sent', value: filled.value, shown: masked.value }
    : {
        ...header,
        state: 'left_out',
        value: '',
        shown: MASK,
        ...('missing' in filled && { missingVariable: filled.missing }),
      };
}

function headersFrom(
  source: Source,
  { templates, values, credential, hasGrant }: HeaderSources,
): PlannedHeader[] {
  const plain = (name: string, value: string, shown = MASK): PlannedHeader => ({
    name,
    source,
    state: 'sent',
    value,
    shown,
    variables: [],
  });
  switch (source) {
    case 'conversation':
      return values.conversation_id
        ? [plain(CONVERSATION_HEADER, values.conversation_id, values.conversation_id)]
        : [];
    case 'grant':
      return hasGrant ? [plain('Authorization', '')] : [];
    case 'tool':
      return Object.entries(templates).map(([name, template]) => fromTemplate(name, template, values));
    case 'credential':
      return Object.entries(credential ?? {}).map(([name, value]) => plain(name, value));
  }
}

/** Every candidate in order, and what becomes of it. Of each name, whatever its case, at most one is sent. */
export function planHeaders(sources: HeaderSources): PlannedHeader[] {
  const plan = ORDER[sources.authSubject].flatMap((source) => headersFrom(source, sources));
  const winners = new Map(
    plan.filter(({ state }) => state === 'sent').map((header) => [header.name.toLowerCase(), header]),
  );
  return plan.map((header) =>
    header.state === 'sent' && winners.get(header.name.toLowerCase()) !== header
      ? { ...header, state: 'overridden' }
      : header,
  );
}

/** Whose grant a tool uses for this asker, or null when the tool is not for them at all. */
export function grantHolder(
  authSubject: AuthSubject,
  organizationId: string,
  { contact, memberId }: Asker,
): string | null {
  if (authSubject === 'shared') return organizationId;
  if (authSubject === 'member') return contact ? null : (memberId ?? null);
  return contact?.sourceId ? contact.id : null;
}

/** A person never runs on the shared headers alone, unless one that is really sent says who they are. */
export function mustConnect(authSubject: AuthSubject, plan: PlannedHeader[]): boolean {
  const isPersonal = ({ source, state, variables }: PlannedHeader): boolean =>
    state === 'sent' &&
    (source === 'grant' ||
      source === 'credential' ||
      variables.some((name) => name === 'contact_id' || name === 'source_id'));
  return authSubject !== 'shared' && !plan.some(isPersonal);
}
