import { mapEventIterator } from '@orpc/client';
import { os, type AnyProcedure, type HTTPMethod, type HTTPPath, type Route } from '@orpc/server';
import { z } from 'zod';
import { committer } from '@/lib/features/audit/commit';
import { roleCovers, type Role } from '@/lib/features/members/roles';
import type { Runtime } from '@/lib/features/runtime';
import type { Actor, Scope } from '@/lib/features/scope';
import type { Allowance } from '@/lib/features/widget/limits';
import { errorForGuest } from '@/lib/features/widget/plain-errors';
import { mayHaveCommitted } from '@/lib/platform/database/transact';
import { PatchbayError } from '@/lib/platform/errors';
import { invalidInput, toApiError } from './errors';

export interface RequestContext {
  runtime: Runtime;
  actor: Actor | null;
  /** Set for REST, whose lists link to their other pages. */
  requestUrl?: URL;
  /** Set for the console: the organization that the calling tab shows, which its session may have left since. */
  shownOrganizationId?: string | null;
}

export interface OperationMeta {
  role: Role;
  /** The audit event that `commit` writes, such as `tool.created`. */
  audit?: string;
  /** For the instance as a whole: refused to all but the operator, whatever their role. */
  operatorOnly?: boolean;
  /** Does not depend on the current organization, and so is open to a tab that shows another. */
  fromAnyTab?: boolean;
  /** Opens it to widget tokens, and names the rate limit that it counts against. Without this they are refused. */
  widget?: Allowance;
}

interface Declaration extends OperationMeta, Pick<Route, 'description' | 'outputStructure' | 'spec'> {
  method: HTTPMethod;
  path: HTTPPath;
  summary: string;
  status?: number;
}

const base = os
  .$context<RequestContext>()
  .$meta<OperationMeta>({ role: 'owner' })
  .use(async ({ context, procedure, next }) => {
    const explain = (error: unknown): Error =>
      toApiError(context.actor?.guest ? errorForGuest(error) : error, context.runtime.log);
    if (context.requestUrl) nameSpan(context.runtime, procedure['~orpc'].route);
    try {
      const result = await next();
      if (!isStream(result.output)) return result;
      // An error in a stream is thrown after this middleware has returned.
      const maps = {
        value: async (value: unknown) => value,
        error: async (error: unknown) => explain(error),
      };
      return { ...result, output: mapEventIterator(result.output, maps) };
    } catch (error) {
      // Then the change may be stored, and no cache has been told of it.
      if (mayHaveCommitted(error)) context.runtime.changes.emit('reset');
      throw explain(error);
    }
  })
  .use(async ({ context: { runtime, actor, shownOrganizationId }, procedure, next }, input) => {
    const { meta, inputSchema } = procedure['~orpc'];
    if (!actor) throw anonymous();
    permit(actor, meta, shownOrganizationId);
    if (actor.guest && meta.widget) await runtime.guestLimits.count(actor.guest, meta.widget, input);
    refuseUnknownFields(procedure, input);
    const fields = inputSchema instanceof z.ZodObject ? Object.keys(inputSchema.shape) : [];
    const commit = committer(runtime.db, actor, { action: meta.audit, fields, input });
    const scope: Scope = { runtime, actor, organizationId: actor.organizationId, commit };
    const before = runtime.changes.announced;
    const result = await next({ context: scope });
    // The caller's next request may go to another replica.
    if (runtime.changes.announced !== before) await runtime.changes.announced;
    return result;
  });

/** An operation is listed under its path's first segment, unless that says too little. */
const TAGS: Record<string, string> = { mcp: 'registry', 'setup-contact-credentials': 'contacts' };

/** Route, role and audit event, declared once. REST, OpenAPI and the console's client all come from it. */
export function operation(declaration: Declaration): ReturnType<typeof base.route> {
  const { role, audit, operatorOnly, fromAnyTab, widget, status, ...route } = declaration;
  const segment = route.path.split('/')[1] ?? '';
  const tags = [TAGS[segment] ?? segment];
  const needs = operatorOnly ? 'Only for the operator.' : `Needs the role \`${role}\`.`;
  const description = [route.description, needs, widget && 'A widget token may call it too.']
    .filter(Boolean)
    .join(' ');
  return base
    .meta({ role, audit, operatorOnly, fromAnyTab, widget })
    .route({ ...route, tags, description, successStatus: status });
}

/** Only the router knows which part of a REST address is an id. */
function nameSpan({ tracer }: Runtime, { method, path }: Route): void {
  tracer?.current?.updateName(`${method} /api/v1${path}`).setAttribute('http.route', `/api/v1${path}`);
}

export function anonymous(): PatchbayError {
  return new PatchbayError('UNAUTHORIZED', 'Sign in, or send a valid key as "Authorization: Api-Key <key>".');
}

function permit(actor: Actor, meta: OperationMeta, shownOrganizationId: string | null | undefined): void {
  if (actor.guest && !meta.widget) throw new PatchbayError('FORBIDDEN', 'A widget token cannot do this.');
  if (shownOrganizationId && shownOrganizationId !== actor.organizationId && !meta.fromAnyTab) {
    throw new PatchbayError(
      'CONFLICT',
      'This browser has moved to another organization, so nothing was done.',
      {
        movedTo: actor.organizationId,
      },
    );
  }
  if (meta.operatorOnly && !actor.isOperator) {
    throw new PatchbayError('FORBIDDEN', 'Only the operator of this instance can do this.');
  }
  if (!roleCovers(actor.role, meta.role)) {
    throw new PatchbayError('FORBIDDEN', `This takes the role ${meta.role}, and yours is ${actor.role}.`);
  }
}

export function isStream(output: unknown): output is AsyncIterator<unknown> {
  return typeof output === 'object' && output !== null && 'next' in output && Symbol.asyncIterator in output;
}

/**
 * A misspelled field must not pass in silence: `mcpAllowedTool` would enable everything. Fields of the
 * output are let through, so that what was read can be sent back, and so are empty ones.
 */
function refuseUnknownFields(procedure: AnyProcedure, input: unknown): void {
  const { inputSchema, outputSchema, route } = procedure['~orpc'];
  if (!(inputSchema instanceof z.ZodObject) || typeof input !== 'object' || !input || Array.isArray(input))
    return;
  const echoed = route.method !== 'GET' && outputSchema instanceof z.ZodObject ? outputSchema.shape : {};
  const unknown = Object.entries(input).filter(
    ([field, value]) =>
      !Object.hasOwn(inputSchema.shape, field) && !Object.hasOwn(echoed, field) && !isEmpty(value),
  );
  if (unknown.length > 0)
    throw invalidInput(unknown.map(([field]) => ({ path: [field], message: 'There is no such field.' })));
}

function isEmpty(value: unknown): boolean {
  return value == null || (Array.isArray(value) && value.length === 0);
}
