import {
  defaultTreeAdapter as tree,
  Parser,
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes as Html,
} from 'parse5';
import { flatMapInSteps, type Steps } from '../steps';

/** `code` is a script or a style sheet, without which a card hardly works. */
export interface Load {
  kind: 'code' | 'asset' | 'connection' | 'frame';
  url: string;
}

/** Deep nesting makes each tag cost more than the one before, so a step takes few. */
const STEP_CHARACTERS = 4096;

const LOADING_ATTRIBUTES: Record<string, [Load['kind'], ...string[]]> = {
  script: ['code', 'src'],
  img: ['asset', 'src', 'srcset'],
  source: ['asset', 'src', 'srcset'],
  video: ['asset', 'src', 'poster'],
  audio: ['asset', 'src'],
  track: ['asset', 'src'],
  image: ['asset', 'href'],
  iframe: ['frame', 'src'],
  embed: ['frame', 'src'],
  object: ['frame', 'data'],
};

// Only addresses in a position that loads them. A bundle is full of others, in namespaces and error messages.
const IN_STYLE: [Load['kind'], RegExp][] = [
  ['code', /@import\s{0,9}(?:url\(\s{0,9}["']?|["'])([^"')\s]{1,2000})/gi],
  ['asset', /(?<!@import\s{0,9})url\(\s{0,9}["']?([^"')\s]{1,2000})/gi],
];
const IN_SCRIPT: [Load['kind'], RegExp][] = [
  [
    'code',
    /(?:^|[;\n])\s{0,40}import\s{0,9}(?:[\w$*{},\s]{1,500}from\s{0,9})?["'](https?:\/\/[^"'\s]{1,2000})/g,
  ],
  [
    'connection',
    /\b(?:fetch|import|WebSocket|EventSource|sendBeacon)\(\s{0,9}["'`]((?:https?|wss?):\/\/[^"'`\s$]{1,2000})/g,
  ],
];
const IN_IMPORT_MAP: [Load['kind'], RegExp][] = [['code', /:\s{0,9}"(https?:\/\/[^"\s]{1,2000})/g]];

function matches(text: string, patterns: [Load['kind'], RegExp][]): Load[] {
  return patterns.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), ([, url = '']) => ({ kind, url })),
  );
}

function loadsOf(element: Html.Element): Load[] {
  const { tagName, attrs, childNodes } = element;
  const attribute = (name: string): string => attrs.find((each) => each.name === name)?.value.trim() ?? '';
  const text = (): string => childNodes.map((child) => (tree.isTextNode(child) ? child.value : '')).join('');
  const [kind = 'asset', ...names] = Object.hasOwn(LOADING_ATTRIBUTES, tagName)
    ? (LOADING_ATTRIBUTES[tagName] ?? [])
    : [];
  const urls = names.flatMap((name) =>
    name === 'srcset'
      ? attribute(name)
          .split(/,\s+/)
          .map((choice) => choice.split(/\s/)[0] ?? '')
      : attribute(name),
  );
  const type = attribute('type').toLowerCase();
  const isScript = tagName === 'script' && /^$|module|javascript/.test(type);
  const isSheet = tagName === 'link' && /\b(stylesheet|modulepreload)\b/i.test(attribute('rel'));
  return [
    ...urls.map((url) => ({ kind, url })),
    ...(isSheet ? [{ kind: 'code', url: attribute('href') } as const] : []),
    ...matches(tagName === 'style' ? text() : attribute('style'), IN_STYLE),
    ...(isScript ? matches(text(), IN_SCRIPT) : []),
    ...(tagName === 'script' && type === 'importmap' ? matches(text(), IN_IMPORT_MAP) : []),
  ];
}

/** What a card's HTML would load from outside itself. An address that a script builds shows only when it runs. */
export function* loadsIn(html: string): Steps<Load[]> {
  const parser = new Parser<DefaultTreeAdapterMap>();
  for (let at = 0; at < html.length; at += STEP_CHARACTERS) {
    parser.tokenizer.write(html.slice(at, at + STEP_CHARACTERS), at + STEP_CHARACTERS >= html.length);
    yield;
  }
  const nodes: Html.ParentNode[] = [parser.document];
  return yield* flatMapInSteps(nodes, (node) => {
    for (const child of node.childNodes) if (tree.isElementNode(child)) nodes.push(child);
    const loads = tree.isElementNode(node) ? loadsOf(node) : [];
    return loads.filter(({ url }) => !/^($|#|%23|data:|blob:|about:)/i.test(url));
  });
}

/** As a CSP reads its sources: `*.` stands for any subdomain. */
export function isAllowed(origin: string, allowed: readonly string[]): boolean {
  return allowed.some((source) => {
    const [scheme, domain] = source.toLowerCase().split('*');
    return domain === undefined
      ? origin === scheme
      : origin.startsWith(scheme ?? '') && origin.endsWith(domain);
  });
}
