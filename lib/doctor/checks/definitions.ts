import { z } from 'zod';
import { categoryOf, isDestructive, isSafeToResend } from '@/lib/calls/rules/words';
import { convertSchema } from '@/lib/chat/schema/convert';
import { providerSchema } from '@/lib/features/models/schemas';
import type { ServerToolDefinition } from '@/lib/mcp/types';
import { messageOf } from '@/lib/platform/errors';
import { flatMapInSteps } from '../steps';
import { failure, unseen, warning, type Checks, type Fault } from './check';
import { all, eachServerTool, seenByModel, uninlinable } from './each';
import { isFreeText, listsChoices, propertiesOf } from './properties';
import { mayWrite } from './traits';

const entrySchema = z.object({ name: z.string(), inputSchema: z.looseObject({}) });

function conversionFaults({ name: subject, inputSchema }: ServerToolDefinition): Fault<'failed'>[] {
  const refusals = providerSchema.options.flatMap((provider) => {
    try {
      convertSchema(inputSchema, provider);
      return [];
    } catch (error) {
      return { provider, detail: messageOf(error) };
    }
  });
  const providers = refusals.map(({ provider }) => provider).join(', ');
  const refusing = refusals.length === providerSchema.options.length ? 'all' : 'some';
  return refusals[0]
    ? failure('failed', { subject, detail: refusals[0].detail, values: { refusing, providers } })
    : [];
}

export const definitionChecks = {
  definition(evidence) {
    if (!evidence.listing) return unseen(evidence);
    const { malformed } = evidence.listing;
    const names = new Set<string>();
    const broken = new Set(malformed.map(({ name }) => name));
    const forgiven = (evidence.asUsed?.entries ?? []).flatMap((entry) => {
      const { name: subject, inputSchema } = entrySchema.safeParse(entry).data ?? {};
      if (subject === undefined || broken.has(subject)) return [];
      const problem = names.has(subject) ? 'twice' : inputSchema?.['type'] === 'object' ? null : 'untyped';
      names.add(subject);
      return problem ? warning(problem, { subject }) : [];
    });
    return [
      ...malformed.flatMap(({ name, reason }) => failure('malformed', { subject: name, detail: reason })),
      ...forgiven,
    ];
  },

  description: eachServerTool(seenByModel, ({ description }) =>
    description?.trim() ? [] : warning('missing'),
  ),

  required: eachServerTool<'missing' | 'unknown'>(seenByModel, ({ inputSchema }) => {
    const { properties = {}, required } = inputSchema;
    const isComposed = ['anyOf', 'oneOf', 'allOf', '$ref'].some((keyword) => keyword in inputSchema);
    if (isComposed) return [];
    const hasOnlyDefaults = Object.values(properties).every(
      (property) => property instanceof Object && 'default' in property,
    );
    if (!required) return hasOnlyDefaults ? [] : warning('missing');
    const unknown = required.filter((name) => !Object.hasOwn(properties, name));
    return unknown.length > 0 ? warning('unknown', { detail: unknown.join(', ') }) : [];
  }),

  property_descriptions: eachServerTool(seenByModel, (definition) => {
    // A described object or array explains what is inside it well enough.
    const bare = propertiesOf(definition).filter(
      ({ isNested, descriptions }) => !isNested && descriptions.length === 0,
    );
    const detail = bare.map(({ path }) => path).join(', ');
    return bare.length > 0 ? warning('missing', { detail, values: { count: bare.length } }) : [];
  }),

  enums: eachServerTool(seenByModel, (definition) =>
    propertiesOf(definition).flatMap(({ path, schema, descriptions }) => {
      const listing = isFreeText(schema) && descriptions.find(listsChoices);
      return listing ? warning('missing', { detail: `${path}: ${listing}` }) : [];
    }),
  ),

  *conversion(evidence) {
    const { listing } = evidence;
    if (!listing) return unseen(evidence);
    const values = { refusing: 'all', providers: providerSchema.options.join(', ') };
    return [
      ...[...uninlinable(listing)].flatMap(([subject, detail]) =>
        failure('failed', { subject, detail, values }),
      ),
      ...(yield* flatMapInSteps(seenByModel(listing), conversionFaults)),
    ];
  },

  hints: eachServerTool<'missing' | 'both' | 'writeName' | 'readName' | 'destructiveName'>(
    all,
    ({ name, annotations }) => {
      const { readOnlyHint, destructiveHint } = annotations ?? {};
      if (readOnlyHint === undefined && destructiveHint === undefined) return warning('missing');
      if (readOnlyHint && destructiveHint) return warning('both');
      if (readOnlyHint) return categoryOf(name) === 'write' ? warning('writeName') : [];
      if (isSafeToResend({ name }) && (readOnlyHint === false || destructiveHint)) return warning('readName');
      return destructiveHint === false && isDestructive({ name }) ? warning('destructiveName') : [];
    },
  ),

  open_writes(evidence) {
    const { listing, audience = 'none' } = evidence;
    if (!listing) return unseen(evidence);
    if (audience !== 'anyone') return { passed: { audience } };
    return listing.definitions.filter(mayWrite).flatMap(({ name }) => warning('open', { subject: name }));
  },
} satisfies Checks;
