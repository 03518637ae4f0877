export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface SchemaField {
  /** Dotted, with `[]` for the items of an array. */
  path: string;
  type: string;
  required: boolean;
  description?: string;
  default?: unknown;
}

function variantsOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(variantsOf) ?? [schema];
}

function typesOf(schema: Schema): string[] {
  if ('const' in schema) return [JSON.stringify(schema.const)];
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value));
  if (schema.type !== 'array') return [schema.type ?? 'any'].flat();
  const item = typeOf(schema.items ?? {});
  return [item.includes(' | ') ? `(${item})[]` : `${item}[]`];
}

function typeOf(schema: Schema): string {
  return [...new Set(variantsOf(schema).flatMap(typesOf))].join(' | ');
}

/** Every field at any depth. The objects of a union are merged, and a field is required if all of them need it. */
export function fieldsOf(schema: Schema, prefix = ''): SchemaField[] {
  const variants = variantsOf(schema);
  const objects = variants.filter((variant) => variant.properties);
  const names = new Set(objects.flatMap((object) => Object.keys(object.properties ?? {})));
  const own = [...names].flatMap((name) => {
    const anyOf = objects.flatMap((object) => object.properties?.[name] ?? []);
    const path = prefix ? `${prefix}.${name}` : name;
    const field: SchemaField = {
      path,
      type: typeOf({ anyOf }),
      required: objects.every((object) => object.required?.includes(name)),
      description: anyOf[0]?.description,
      default: anyOf[0]?.default,
    };
    return [field, ...fieldsOf({ anyOf }, path)];
  });
  const items = variants.flatMap((variant) => variant.items ?? []);
  return items.length > 0 ? [...own, ...fieldsOf({ anyOf: items }, `${prefix}[]`)] : own;
}

/** The smallest value of this shape, with each text a placeholder named after its field. */
export function exampleOf(schema: Schema, name = ''): unknown {
  const [first = {}] = variantsOf(schema);
  if ('const' in first) return first.const;
  if (first.enum) return first.enum[0];
  switch (first.type) {
    case 'object':
      return Object.fromEntries(
        Object.entries(first.properties ?? {})
          .filter(([field], index) => first.required?.includes(field) ?? index === 0)
          .map(([field, shape]) => [field, exampleOf(shape, field)]),
      );
    case 'array':
      return [exampleOf(first.items ?? {}, name)];
    case 'boolean':
      return true;
    case 'integer':
    case 'number':
      return Math.max(first.minimum ?? 1, 1);
    default:
      return `<${name}>`;
  }
}
