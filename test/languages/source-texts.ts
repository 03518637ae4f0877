import { readdirSync, readFileSync } from 'node:fs';
import { parseSync } from 'oxc-parser';

/** Stands for a value that only a running server knows. */
export const HOLE = '0';

export interface Located {
  node: any;
  /** The nearest first. */
  ancestors: any[];
  file: string;
}

/** Every syntax node of the product's code in these folders. */
export function nodesIn(...folders: string[]): Located[] {
  const found: Located[] = [];
  function visit(node: any, ancestors: any[], file: string) {
    if (typeof node !== 'object' || !node) return;
    if (node.type) found.push({ node, ancestors, file });
    const inner = node.type ? [node, ...ancestors] : ancestors;
    for (const child of Object.values(node)) visit(child, inner, file);
  }
  for (const folder of folders) {
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const file = `${folder}/${name.replaceAll('\\', '/')}`;
      if (/\.tsx?$/.test(file) && !/\.test\.|\/generated\//.test(file))
        visit(parseSync(file, readFileSync(file, 'utf8')).program, [], file);
    }
  }
  return found;
}

const isText = (node: any) =>
  node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');

/** Text for the API reference or for the log. */
const isNoMessage = (outer: any, text: any) =>
  (outer.type === 'Property' && ['summary', 'description'].includes(outer.key.name)) ||
  (outer.type === 'CallExpression' &&
    ['describe', 'info', 'warn', 'error'].includes(outer.callee.property?.name) &&
    text.start > outer.callee.end);

/**
 * Each text that the code can build. It follows conditions, constants, and the arguments that callers give
 * to a function, so `notFound('agent')` yields its whole sentence.
 */
export function textsIn(folder: string): { file: string; text: string }[] {
  const nodes = nodesIn(folder);
  const declarations = nodes.filter(({ node }) => node.type === 'VariableDeclarator' && node.init);
  const calls = nodes.filter(({ node }) => node.type === 'CallExpression' && node.callee.name);
  const imports = new Set(
    nodes.flatMap(({ node, file }) => (node.type === 'ImportSpecifier' ? `${file} ${node.local.name}` : [])),
  );

  function sourcesOf({ node: { name }, ancestors, file }: Located): Located[] {
    for (const [depth, scope] of ancestors.entries()) {
      const declared = declarations.find((each) => each.ancestors[1] === scope && each.node.id.name === name);
      if (declared) return [{ ...declared, node: declared.node.init }];
      const index = scope.params?.findIndex((param: any) => param.name === name) ?? -1;
      if (index === -1) continue;
      const callee = (scope.id ?? ancestors[depth + 1].id)?.name;
      const isExported = ancestors[depth + 1].type === 'ExportNamedDeclaration';
      const isCallable = (caller: string) =>
        caller === file || (isExported && imports.has(`${caller} ${callee}`));
      return calls
        .filter((call) => call.node.callee.name === callee && isCallable(call.file))
        .map((call) => ({ ...call, node: call.node.arguments[index] ?? {} }));
    }
    return [];
  }

  function valuesOf(at: Located, depth = 0): string[] {
    const { node } = at;
    const of = (...inner: any[]) => inner.flatMap((each) => valuesOf({ ...at, node: each }, depth + 1));
    if (depth > 6) return [HOLE];
    if (node.type === 'Literal' && typeof node.value === 'string') return [node.value];
    if (node.type === 'ConditionalExpression') return of(node.consequent, node.alternate);
    if (node.type === 'LogicalExpression' && node.operator !== '&&') return of(node.left, node.right);
    if (node.type === 'Identifier') {
      const values = sourcesOf(at).flatMap((source) => valuesOf(source, depth + 1));
      return values.length > 0 ? [...new Set(values)] : [HOLE];
    }
    if (node.type !== 'TemplateLiteral') return [HOLE];
    return node.expressions.reduce(
      (starts: string[], expression: any, index: number) =>
        starts.flatMap((start) =>
          of(expression).map((value) => start + value + node.quasis[index + 1].value.cooked),
        ),
      [node.quasis[0].value.cooked],
    );
  }

  return nodes
    .filter(({ node, ancestors }) => isText(node) && !ancestors.some((outer) => isNoMessage(outer, node)))
    .flatMap((at) => valuesOf(at).map((text) => ({ file: at.file, text })));
}
