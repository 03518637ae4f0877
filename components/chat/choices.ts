import type { ChatAgent } from '@/lib/chat/schemas';
import { everyPage, type Queries, type WholeList } from '@/lib/console/every-page';
import type { Agent } from '@/lib/features/agents/schemas';
import type { Model } from '@/lib/features/models/schemas';
import type { Tool } from '@/lib/features/tools/schemas';

export const chatAgentChoices = ({ conversations }: Queries): WholeList<ChatAgent> =>
  everyPage('chat agents', (paging) => conversations.agents.call(paging));

/** The one edited last comes first. */
export const agentChoices = ({ agents }: Queries): WholeList<Agent> =>
  everyPage('agents', (paging) => agents.list.call({ ...paging, sort: 'updatedAt' }));

export const modelChoices = ({ models }: Queries): WholeList<Model> =>
  everyPage('models', (paging) => models.list.call(paging));

export const toolChoices = ({ tools }: Queries): WholeList<Tool> =>
  everyPage('tools', (paging) => tools.list.call({ ...paging, sort: 'displayName', order: 'asc' }));
