import { isObject } from '@/lib/platform/is-object';
import type { JsonObject } from './node';

/** Stands in for the address of a schema that declares none. Nothing is ever fetched from it. */
const NO_ADDRESS = 'schema://input/';
/** Their values are data, in which `$id` means nothing. */
const DATA = new Set(['const', 'enum', 'default', 'examples']);
/** Their keys are names, which may look like keywords. */
const MAPS = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);

function decoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

function split(reference: string, base: string): [address: string, fragment: string] {
  const at = reference.includes('#') ? reference.indexOf('#') : reference.length;
  const address = reference.slice(0, at);
  return [address ? (URL.parse(address, base)?.href ?? address) : base, decoded(reference.slice(at + 1))];
}

function pointedAt(start: unknown, pointer: string): unknown {
  let found = start;
  for (const step of pointer.split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    found = found instanceof Object && Object.hasOwn(found, key) ? (found as JsonObject)[key] : undefined;
  }
  return found;
}

/** Finds what a reference means within one schema: by pointer, by `$anchor`, or by the `$id` of a part. */
export class References {
  readonly #root: JsonObject;
  readonly #bases = new Map<unknown, string>();
  readonly #named = new Map<string, unknown>();

  constructor(root: JsonObject) {
    this.#root = root;
  }

  /** Throws, with a reason fit to show, unless the schema itself holds what `holder` refers to. */
  resolve(reference: string, holder: JsonObject): unknown {
    if (this.#bases.size === 0) this.#index(this.#root, NO_ADDRESS);
    const [address, fragment] = split(reference, this.#bases.get(holder) ?? NO_ADDRESS);
    const document = this.#named.get(`${address}#`);
    const found = fragment.startsWith('/')
      ? pointedAt(document, fragment)
      : this.#named.get(`${address}#${fragment}`);
    // Generators that give parts an `$id` often still write pointers from the root.
    const target = found ?? (reference.startsWith('#/') ? pointedAt(this.#root, fragment) : undefined);
    if (target !== undefined) return target;
    const shown = JSON.stringify(reference.slice(0, 200));
    throw new Error(
      document
        ? `Its input schema refers to ${shown}, which it does not contain.`
        : `Its input schema refers to ${shown}. Remote references are never fetched.`,
    );
  }

  #index(schema: unknown, outerBase: string): void {
    if (Array.isArray(schema)) for (const each of schema) this.#index(each, outerBase);
    if (!isObject(schema)) return;
    // Older drafts write `id`, and give an anchor as an id that is only a fragment.
    const id = schema.$id ?? schema.id;
    const [base, fragment] = typeof id === 'string' && id.length <= 2000 ? split(id, outerBase) : [outerBase];
    this.#bases.set(schema, base);
    for (const name of ['', fragment, schema.$anchor, schema.$dynamicAnchor]) {
      if (typeof name === 'string' && !this.#named.has(`${base}#${name}`))
        this.#named.set(`${base}#${name}`, schema);
    }
    for (const [keyword, value] of Object.entries(schema)) {
      if (!DATA.has(keyword))
        this.#index(MAPS.has(keyword) && isObject(value) ? Object.values(value) : value, base);
    }
  }
}
