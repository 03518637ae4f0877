import { createAgent, deleteAgent, updateAgent } from '@/lib/features/agents/save';
import * as schemas from '@/lib/features/agents/schemas';
import { listAgents, loadAgent } from '@/lib/features/agents/store';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

export const agents = {
  list: operation({ method: 'GET', path: '/agents', summary: 'List agents', role: 'tester' })
    .input(schemas.listAgentsSchema)
    .output(pageOf(schemas.agentSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listAgents(context, input))),

  create: operation({
    method: 'POST',
    path: '/agents',
    summary: 'Add an agent',
    role: 'admin',
    audit: 'agent.created',
    status: 201,
  })
    .input(schemas.createAgentSchema)
    .output(schemas.agentSchema)
    .handler(({ context, input }) => createAgent(context, input)),

  get: operation({ method: 'GET', path: '/agents/{id}', summary: 'Get an agent', role: 'tester' })
    .input(byIdSchema)
    .output(schemas.agentSchema)
    .handler(({ context, input }) => loadAgent(context.runtime, context.organizationId, input.id)),

  update: operation({
    method: 'PATCH',
    path: '/agents/{id}',
    summary: 'Change an agent',
    role: 'admin',
    audit: 'agent.updated',
  })
    .input(schemas.updateAgentSchema)
    .output(schemas.agentSchema)
    .handler(({ context, input }) => updateAgent(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/agents/{id}',
    summary: 'Delete an agent and its conversations',
    role: 'admin',
    audit: 'agent.deleted',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteAgent(context, input.id)),
};
