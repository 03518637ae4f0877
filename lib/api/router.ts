import type { RouterClient } from '@orpc/server';
import { agents } from './operations/agents';
import { cards } from './operations/cards';
import { agentCatalog, answerPending, complete } from './operations/completions';
import { conversations } from './operations/conversations';
import { executions } from './operations/executions';
import { models } from './operations/models';
import { apiKeys, auditEvents, organization, viewer } from './operations/organization';
import { tools } from './operations/tools';

export const router = {
  tools,
  models,
  agents: { ...agents, catalog: agentCatalog, complete },
  conversations: { ...conversations, answerPending },
  cards,
  executions,
  apiKeys,
  auditEvents,
  organization,
  viewer,
};

export type ApiClient = RouterClient<typeof router>;
