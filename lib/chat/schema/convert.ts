import type { Provider } from '@/lib/features/models/schemas';
import { messageOf } from '@/lib/platform/errors';
import { applyAliases, chooseAliases, restoreNames } from './aliases';
import { forGoogle, googleTakes } from './google';
import { inlineReferences } from './inline';
import { keepKeywords, type Takes } from './keywords';
import type { JsonObject, SchemaNode } from './node';
import { asOneObject, simplify } from './simplify';

export interface ConvertedSchema {
  schema: SchemaNode;
  /** The model's arguments, under the names that the server declared. */
  restoreArguments: (input: JsonObject) => JsonObject;
}

interface Dialect {
  legalName: RegExp;
  takes: Takes;
  finish?: (schema: SchemaNode) => SchemaNode;
}

const JSON_SCHEMA: Dialect = { legalName: /^[\w.-]{1,64}$/, takes: () => true };

const DIALECTS: Record<Provider, Dialect> = {
  // OpenAI fails the whole request for a pattern that its engine lacks, such as the lookahead in zod's email.
  openai: { ...JSON_SCHEMA, takes: (keyword) => keyword !== 'pattern' },
  anthropic: JSON_SCHEMA,
  google: { legalName: /^[A-Za-z_]\w{0,63}$/, takes: googleTakes, finish: forGoogle },
  // Local servers ignore most limits or compile them into a grammar that can fail. Words always arrive.
  openai_compatible: {
    ...JSON_SCHEMA,
    takes: (keyword) => keyword === 'enum' || keyword === 'additionalProperties',
  },
};

/** A server tool's input schema in a form that the provider takes. Throws with a reason fit to show. */
export function convertSchema(inputSchema: unknown, provider: Provider): ConvertedSchema {
  const { legalName, takes, finish } = DIALECTS[provider];
  const simple = simplify(inlineReferences(inputSchema));
  const aliases = chooseAliases(simple, legalName);
  const root = asOneObject(simple, (name) => aliases.get(name) ?? name);
  const aliased = applyAliases(root, aliases);
  const schema = keepKeywords(aliased, takes);
  const originals = new Map([...aliases].map(([original, alias]) => [alias, original]));
  return {
    schema: finish?.(schema) ?? schema,
    restoreArguments: (input) => (originals.size > 0 ? restoreNames(input, [aliased], originals) : input),
  };
}

/** Why no model can be given this schema, or null. */
export function schemaProblem(inputSchema: unknown): string | null {
  try {
    asOneObject(simplify(inlineReferences(inputSchema)), String);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}
