import { eventIterator } from '@orpc/server';
import { z } from 'zod';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { addExample } from '@/lib/features/tools/add-example';
import { callTool } from '@/lib/features/tools/call';
import { createTool } from '@/lib/features/tools/create';
import { deleteTool } from '@/lib/features/tools/delete';
import { importTools } from '@/lib/features/tools/import';
import { connectionOf, inspectServer } from '@/lib/features/tools/inspect';
import { previewHeaders } from '@/lib/features/tools/preview';
import { getTool, listTools } from '@/lib/features/tools/read';
import * as schemas from '@/lib/features/tools/schemas';
import { acceptDefinitions, listServerTools } from '@/lib/features/tools/server-tools';
import { updateTool } from '@/lib/features/tools/update';
import { operation } from '../operation';
import { paginate } from '../paginate';

export const tools = {
  list: operation({ method: 'GET', path: '/tools', summary: 'List tools', role: 'tester' })
    .input(schemas.listToolsSchema)
    .output(pageOf(schemas.toolSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listTools(context, input))),

  create: operation({
    method: 'POST',
    path: '/tools',
    summary: 'Add a tool',
    description: 'Runs `tools/list` first. If that fails, nothing is saved.',
    role: 'admin',
    audit: 'tool.created',
    status: 201,
  })
    .input(schemas.createToolSchema)
    .output(schemas.toolSchema)
    .handler(({ context, input }) => createTool(context, input)),

  get: operation({ method: 'GET', path: '/tools/{id}', summary: 'Get a tool', role: 'tester' })
    .input(byIdSchema)
    .output(schemas.toolSchema)
    .handler(({ context, input }) => getTool(context, input.id)),

  update: operation({
    method: 'PATCH',
    path: '/tools/{id}',
    summary: 'Change a tool',
    role: 'admin',
    audit: 'tool.updated',
  })
    .input(schemas.updateToolSchema)
    .output(schemas.toolSchema)
    .handler(({ context, input }) => updateTool(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/tools/{id}',
    summary: 'Delete a tool',
    role: 'admin',
    audit: 'tool.deleted',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteTool(context, input.id)),

  serverTools: operation({
    method: 'GET',
    path: '/tools/{id}/server-tools',
    summary: 'Read the catalog afresh',
    role: 'tester',
  })
    .input(schemas.listServerToolsSchema)
    .output(schemas.catalogSchema)
    .handler(({ context, input }) => listServerTools(context, input)),

  previewHeaders: operation({
    method: 'POST',
    path: '/tools/{id}/preview-headers',
    summary: 'See what someone would send',
    role: 'admin',
  })
    .input(schemas.previewHeadersSchema)
    .output(schemas.headerPreviewSchema)
    .handler(({ context, input }) => previewHeaders(context, input)),

  acceptDefinitions: operation({
    method: 'POST',
    path: '/tools/{id}/accept-definitions',
    summary: 'Accept changed definitions',
    role: 'admin',
    audit: 'tool.definitions_accepted',
  })
    .input(schemas.acceptDefinitionsSchema)
    .output(schemas.toolSchema)
    .handler(({ context, input }) => acceptDefinitions(context, input)),

  call: operation({
    method: 'POST',
    path: '/tools/{id}/call',
    summary: 'Call a server tool',
    description: 'Answers 200 whenever the server gave a result, also one with `isError`.',
    role: 'tester',
  })
    .input(schemas.callToolSchema)
    .output(schemas.callAnswerSchema)
    .handler(({ context, input }) => callTool(context, input)),

  validate: operation({
    method: 'POST',
    path: '/tools/validate',
    summary: 'Test a connection',
    description: 'Streams each step as a server-sent event, and saves nothing.',
    role: 'admin',
  })
    .input(schemas.validateToolSchema)
    .output(eventIterator(schemas.validationEventSchema))
    .handler(async ({ context, input }) => {
      const { runtime, organizationId } = context;
      const stored = input.toolId ? await runtime.targets.require(organizationId, input.toolId) : undefined;
      const steps = inspectServer(await connectionOf(context, input, stored));
      // The inspection's return value holds the whole listing, which is not for the caller.
      return (async function* () {
        yield* steps;
      })();
    }),

  import: operation({
    method: 'POST',
    path: '/tools/import',
    summary: 'Import an mcp.json',
    role: 'admin',
    audit: 'tool.created',
  })
    .input(schemas.importToolsSchema)
    .output(z.object({ results: z.array(schemas.importResultSchema) }))
    .handler(async ({ context, input }) => ({ results: await importTools(context, input.config) })),

  addExample: operation({
    method: 'POST',
    path: '/tools/example',
    summary: 'Add the bundled order example',
    description: 'Adds the tool and an agent that uses it, unless they exist.',
    role: 'admin',
    audit: 'example.added',
  })
    .input(
      z
        .object({
          mode: z.enum(['plain', 'oauth']).default('plain').describe('With `oauth`, each contact signs in.'),
        })
        .prefault({}),
    )
    .output(z.object({ toolId: z.string(), agentId: z.string(), contactId: z.string().nullable() }))
    .handler(({ context, input }) => addExample(context, input)),
};
