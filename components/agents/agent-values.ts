import type { Agent, CreateAgentInput } from '@/lib/features/agents/schemas';
import type { ToolChoice } from './choices';

export interface AgentValues {
  name: string;
  slug: string;
  /** Empty for none. */
  modelId: string;
  instructions: string;
  tools: ToolChoice[];
  skills: Agent['skills'];
  toolNaming: Agent['toolNaming'];
  toolOutputRatio: string;
  maxSteps: string;
  /** Empty for the provider's own limit. */
  toolSearchThreshold: string;
}

export const BLANK: AgentValues = {
  name: '',
  slug: '',
  modelId: '',
  instructions: '',
  tools: [],
  skills: [],
  toolNaming: 'default',
  toolOutputRatio: '0.8',
  maxSteps: '20',
  toolSearchThreshold: '',
};

export function valuesOf(agent: Agent): AgentValues {
  const { name, slug, instructions, tools, skills, toolNaming } = agent;
  return {
    name,
    slug,
    instructions,
    tools,
    skills,
    toolNaming,
    modelId: agent.modelId ?? '',
    toolOutputRatio: String(agent.toolOutputRatio),
    maxSteps: String(agent.maxSteps),
    toolSearchThreshold: String(agent.toolSearchThreshold ?? ''),
  };
}

export function inputOf(values: AgentValues): CreateAgentInput {
  return {
    ...values,
    modelId: values.modelId || null,
    toolOutputRatio: Number(values.toolOutputRatio),
    maxSteps: Number(values.maxSteps),
    toolSearchThreshold: values.toolSearchThreshold ? Number(values.toolSearchThreshold) : null,
  };
}
