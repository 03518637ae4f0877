import { getRegistryEntry, listRegistry } from '@/lib/features/registry/read';
import {
  allowCardOrigin,
  createRegistryEntry,
  deleteRegistryEntry,
  updateRegistryEntry,
} from '@/lib/features/registry/save';
import * as schemas from '@/lib/features/registry/schemas';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

const REGISTRY = '/mcp/private-registry';

export const registry = {
  list: operation({ method: 'GET', path: REGISTRY, summary: 'List registry entries', role: 'admin' })
    .input(schemas.listRegistrySchema)
    .output(pageOf(schemas.registryEntrySchema))
    .handler(async ({ context, input }) => paginate(context, input, await listRegistry(context, input))),

  create: operation({
    method: 'POST',
    path: REGISTRY,
    summary: 'Add a registry entry',
    role: 'admin',
    audit: 'registry_entry.created',
    status: 201,
  })
    .input(schemas.createRegistryEntrySchema)
    .output(schemas.registryEntrySchema)
    .handler(({ context, input }) => createRegistryEntry(context, input)),

  get: operation({ method: 'GET', path: `${REGISTRY}/{id}`, summary: 'Get a registry entry', role: 'admin' })
    .input(byIdSchema)
    .output(schemas.registryEntrySchema)
    .handler(({ context, input }) => getRegistryEntry(context, input.id)),

  update: operation({
    method: 'PATCH',
    path: `${REGISTRY}/{id}`,
    summary: 'Change a registry entry',
    role: 'admin',
    audit: 'registry_entry.updated',
  })
    .input(schemas.updateRegistryEntrySchema)
    .output(schemas.registryEntrySchema)
    .handler(({ context, input }) => updateRegistryEntry(context, input)),

  delete: operation({
    method: 'DELETE',
    path: `${REGISTRY}/{id}`,
    summary: 'Delete a registry entry',
    role: 'admin',
    audit: 'registry_entry.deleted',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteRegistryEntry(context, input.id)),
};

export const allowOrigin = operation({
  method: 'POST',
  path: '/tools/{id}/card-origins',
  summary: "Let a tool's cards load from an origin",
  description: 'Adds it to the registry entry that the tool matches, or to a new one.',
  role: 'admin',
  audit: 'registry_entry.origin_allowed',
})
  .input(schemas.allowCardOriginSchema)
  .output(schemas.registryEntrySchema)
  .handler(({ context, input }) => allowCardOrigin(context, input.id, input.origin));
