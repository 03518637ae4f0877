import type { RouterClient } from '@orpc/server';
import { agents } from './operations/agents';
import { cards } from './operations/cards';
import { agentCatalog, answerPending, complete } from './operations/completions';
import { contacts, credentials } from './operations/contacts';
import { conversations } from './operations/conversations';
import { executions } from './operations/executions';
import { grants } from './operations/grants';
import { invitations, members } from './operations/members';
import { models } from './operations/models';
import { certificateExceptions, organizations } from './operations/operator';
import { apiKeys, auditEvents, organization, viewer } from './operations/organization';
import { allowOrigin, registry } from './operations/registry';
import { tools } from './operations/tools';

export const router = {
  tools: { ...tools, allowCardOrigin: allowOrigin },
  grants,
  registry,
  contacts,
  credentials,
  models,
  agents: { ...agents, catalog: agentCatalog, complete },
  conversations: { ...conversations, answerPending },
  cards,
  executions,
  members,
  invitations,
  apiKeys,
  auditEvents,
  organization,
  viewer,
  organizations,
  certificateExceptions,
};

export type ApiClient = RouterClient<typeof router>;
