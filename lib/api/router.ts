import type { RouterClient } from '@orpc/server';
import { agents } from './operations/agents';
import { attachmentOperations } from './operations/attachments';
import { cards } from './operations/cards';
import { agentCatalog, answerPending, complete } from './operations/completions';
import { contacts, credentials } from './operations/contacts';
import { conversations } from './operations/conversations';
import { doctorOperations } from './operations/doctor';
import { executions } from './operations/executions';
import { grants } from './operations/grants';
import { inboxOperations } from './operations/inboxes';
import { invitations, members } from './operations/members';
import { models } from './operations/models';
import { certificateExceptions, organizations } from './operations/operator';
import { apiKeys, auditEvents, organization, viewer } from './operations/organization';
import { allowOrigin, registry } from './operations/registry';
import { tools } from './operations/tools';
import { usageOperations } from './operations/usage';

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
  ...usageOperations,
  ...inboxOperations,
  ...attachmentOperations,
  ...doctorOperations,
};

export type ApiClient = RouterClient<typeof router>;
