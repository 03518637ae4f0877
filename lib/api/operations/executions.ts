import { z } from 'zod';
import { exportExecutions, type Download } from '@/lib/features/executions/export';
import { getExecution, listExecutions } from '@/lib/features/executions/read';
import * as schemas from '@/lib/features/executions/schemas';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

export const executions = {
  list: operation({ method: 'GET', path: '/executions', summary: 'List executions', role: 'tester' })
    .input(schemas.listExecutionsSchema)
    .output(pageOf(schemas.executionSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listExecutions(context, input))),

  get: operation({ method: 'GET', path: '/executions/{id}', summary: 'Get an execution', role: 'tester' })
    .input(byIdSchema)
    .output(schemas.executionSchema)
    .handler(({ context, input }) => getExecution(context, input.id)),

  // Answers `{headers, body}` with a stream, which RPC cannot carry: the console links to a route handler
  // that calls this on the server and answers `new Response(body, { headers })`.
  export: operation({
    method: 'GET',
    path: '/executions/export',
    summary: 'Export executions as CSV or JSON Lines',
    role: 'tester',
    outputStructure: 'detailed',
    spec: (generated) => ({
      ...generated,
      responses: {
        200: { description: 'The file, newest first.', content: { 'text/csv': {}, 'application/jsonl': {} } },
      },
    }),
  })
    .input(schemas.exportExecutionsSchema)
    .output(z.object({ headers: z.record(z.string(), z.string()), body: z.custom<Download['body']>() }))
    .handler(({ context, input }) => exportExecutions(context, input)),
};
