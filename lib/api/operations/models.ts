import { testModel } from '@/lib/chat/providers/test-model';
import { createModel, deleteModel, updateModel } from '@/lib/features/models/save';
import * as schemas from '@/lib/features/models/schemas';
import { getModel, listModels, loadModelAccess } from '@/lib/features/models/store';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

export const models = {
  list: operation({ method: 'GET', path: '/models', summary: 'List models', role: 'tester' })
    .input(schemas.listModelsSchema)
    .output(pageOf(schemas.modelSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listModels(context, input))),

  create: operation({
    method: 'POST',
    path: '/models',
    summary: 'Add a model',
    role: 'admin',
    audit: 'model.created',
    status: 201,
  })
    .input(schemas.createModelSchema)
    .output(schemas.modelSchema)
    .handler(({ context, input }) => createModel(context, input)),

  get: operation({ method: 'GET', path: '/models/{id}', summary: 'Get a model', role: 'tester' })
    .input(byIdSchema)
    .output(schemas.modelSchema)
    .handler(({ context, input }) => getModel(context, input.id)),

  update: operation({
    method: 'PATCH',
    path: '/models/{id}',
    summary: 'Change a model',
    role: 'admin',
    audit: 'model.updated',
  })
    .input(schemas.updateModelSchema)
    .output(schemas.modelSchema)
    .handler(({ context, input }) => updateModel(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/models/{id}',
    summary: 'Delete a model',
    role: 'admin',
    audit: 'model.deleted',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteModel(context, input.id)),

  test: operation({
    method: 'POST',
    path: '/models/{id}/test',
    summary: 'Ask a model for a short answer',
    role: 'admin',
  })
    .input(byIdSchema)
    .output(schemas.modelTestSchema)
    .handler(async ({ context: { runtime, organizationId }, input }) =>
      testModel(runtime, await loadModelAccess(runtime, organizationId, input.id)),
    ),
};
