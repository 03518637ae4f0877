import { getActivity } from '@/lib/features/overview/activity';
import { getOverview } from '@/lib/features/overview/overview';
import { activityInputSchema, activitySchema, overviewSchema } from '@/lib/features/overview/schemas';
import { pageOf } from '@/lib/features/schemas';
import * as schemas from '@/lib/features/usage/schemas';
import { listContactShares, listShares } from '@/lib/features/usage/shares';
import { usageByDay } from '@/lib/features/usage/totals';
import { operation } from '../operation';
import { paginate } from '../paginate';
import { credits, organizationCredits } from './credits';

const READ = { method: 'GET', role: 'tester' } as const;
const sharesSchema = pageOf(schemas.shareSchema);

const usage = {
  get: operation({ ...READ, path: '/usage', summary: 'Get usage in total and by day' })
    .input(schemas.usageFiltersSchema)
    .output(schemas.usageSchema)
    .handler(({ context, input }) => usageByDay(context, input)),

  tools: operation({ ...READ, path: '/usage/tools', summary: 'List usage by tool' })
    .input(schemas.listSharesSchema)
    .output(sharesSchema)
    .handler(async ({ context, input }) =>
      paginate(context, input, await listShares(context, 'tool', input)),
    ),

  agents: operation({ ...READ, path: '/usage/agents', summary: 'List usage by agent' })
    .input(schemas.listSharesSchema)
    .output(sharesSchema)
    .handler(async ({ context, input }) =>
      paginate(context, input, await listShares(context, 'agent', input)),
    ),

  contacts: operation({ ...READ, path: '/usage/contacts', summary: 'List usage by contact', role: 'admin' })
    .input(schemas.listContactSharesSchema)
    .output(sharesSchema)
    .handler(async ({ context, input }) => paginate(context, input, await listContactShares(context, input))),
};

const overview = {
  get: operation({ ...READ, path: '/overview', summary: 'Get what is set up and what needs attention' })
    .output(overviewSchema)
    .handler(({ context }) => getOverview(context)),

  activity: operation({
    ...READ,
    path: '/overview/activity',
    summary: 'Get calls, errors and latency over time',
  })
    .input(activityInputSchema)
    .output(activitySchema)
    .handler(({ context, input }) => getActivity(context, input.period)),
};

export const usageOperations = { credits, organizationCredits, usage, overview };
