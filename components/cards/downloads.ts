import type { McpUiDownloadFileRequest } from '@modelcontextprotocol/ext-apps/app-bridge';
import { openLink, safeLink } from './links';

type Item = McpUiDownloadFileRequest['params']['contents'][number];
type Contents = Extract<Item, { type: 'resource' }>['resource'];

const KEEP_URL_MS = 60_000;

function fileName(uri: string): string {
  const last = uri.split(/[/\\]/).at(-1) ?? '';
  const decoded = new URLSearchParams(`name=${last.replace(/[&+]/g, encodeURIComponent)}`).get('name') ?? '';
  // Format characters can make "gpj.exe" read as "exe.jpg".
  return decoded.replace(/[\p{Cc}\p{Cf}/\\]/gu, '').trim() || 'download';
}

/** What the user is shown before agreeing: a file's name, or the whole address of a link. */
export function describeDownload(item: Item): string {
  return item.type === 'resource' ? fileName(item.resource.uri) : (safeLink(item.uri) ?? fileName(item.uri));
}

function save(name: string, contents: Contents): void {
  const data =
    'text' in contents ? contents.text : Uint8Array.from(atob(contents.blob), (byte) => byte.charCodeAt(0));
  // Never the card's own type: this URL has the console's origin, where HTML would run.
  const href = URL.createObjectURL(new Blob([data], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

export async function download(item: Item, read: (uri: string) => Promise<Contents[]>): Promise<boolean> {
  if (item.type === 'resource_link' && !item.uri.startsWith('ui://')) return openLink(item.uri);
  const [contents] = item.type === 'resource' ? [item.resource] : await read(item.uri);
  if (contents) save(describeDownload(item), contents);
  return contents !== undefined;
}
