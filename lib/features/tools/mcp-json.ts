import { parseTree, printParseErrorCode, getNodeValue, type Node, type ParseError } from 'jsonc-parser';
import { fieldError, isPatchbayError } from '@/lib/platform/errors';
import { looksLikeEntry, readEntry, type Entry } from './mcp-json-entry';

export type ConfiguredServer = { name: string } & Entry;

const MAX_SERVERS = 100;
const HOLDER = /^(mcp[_.]?servers|servers|context_servers)$/i;
const FENCE = /^\s*```\w*[^\S\r\n]*$/gm;
/** What mail and word processors make of a space. Inside strings it is kept. */
const STRING_OR_ODD_SPACE = /"(?:[^"\\\r\n]|\\.)*"?|[\u00A0\u200B\u202F\u3000\uFEFF]/g;

/** The servers in an `mcp.json`, in any of the dialects that MCP clients write. Nothing in it is ever run. */
export function readMcpJson(text: string): ConfiguredServer[] {
  let found: [string, unknown][];
  try {
    found = entriesIn(parseConfig(text)).map(([name, entry]) => [name.trim(), getNodeValue(entry)]);
  } catch (error) {
    if (isPatchbayError(error)) throw error;
    throw fieldError('config', 'That JSON is nested too deeply to be an mcp.json.');
  }
  if (found.length === 0)
    throw fieldError('config', 'No servers were found under "mcpServers" or "servers".');
  if (found.length > MAX_SERVERS)
    throw fieldError('config', `Import at most ${MAX_SERVERS} servers at a time.`);

  return found.map(([name, entry], index) =>
    name && found.findIndex(([other]) => other === name) < index
      ? { name, skipped: 'An earlier server in the file has this name. Rename one of them.' }
      : { name, ...readEntry(entry) },
  );
}

/** Also takes what instructions show: a code fence, or members without the braces around them. Lines keep their numbers. */
function parseConfig(text: string): Node | undefined {
  const plain = text
    .replace(FENCE, (fence) => fence.replace(/\S/g, ''))
    .replace(STRING_OR_ODD_SPACE, (match) => (match.startsWith('"') ? match : ' '));
  const source = /^\s*"/.test(plain) ? `{${plain}\n}` : plain;
  const errors: ParseError[] = [];
  const tree = parseTree(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return tree;

  const line = source.slice(0, first.offset).split(/\r\n?|\n/).length;
  const hasOddQuotes = /^['‘’“”„]/.test(source.slice(first.offset));
  const cause = hasOddQuotes
    ? 'a quote other than "'
    : printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
  throw fieldError('config', `That is not valid JSON: ${cause} on line ${line}.`);
}

/** In the file's order, repeated names included. */
function membersOf(node: Node | undefined): [string, Node][] {
  const properties = node?.type === 'object' ? (node.children ?? []) : [];
  return properties.flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[String(key.value), value]] : [],
  );
}

function isEntry(node: Node): boolean {
  return looksLikeEntry(membersOf(node).map(([key]) => key));
}

function nameIn(entry: Node): string {
  const name: unknown = membersOf(entry).find(([key]) => key === 'name')?.[1].value;
  return typeof name === 'string' ? name : '';
}

function heldIn(holder: Node): [string, Node][] {
  return holder.type === 'array'
    ? (holder.children ?? []).map((entry) => [nameIn(entry), entry])
    : membersOf(holder);
}

function entriesIn(root: Node | undefined): [string, Node][] {
  const members = membersOf(root);
  const held = members.flatMap(([key, value]) => {
    if (HOLDER.test(key)) return heldIn(value);
    return key === 'mcp' && !isEntry(value) ? entriesIn(value) : [];
  });
  if (held.length > 0 || !root) return held;
  return isEntry(root) ? [[nameIn(root), root]] : members.filter(([, value]) => isEntry(value));
}
