export type TransportKind = 'streamable_http' | 'sse';

export function transportOf(url: URL): TransportKind {
  const isSse =
    url.pathname.toLowerCase().split('/').includes('sse') ||
    url.searchParams.get('transport')?.toLowerCase() === 'sse';
  return isSse ? 'sse' : 'streamable_http';
}
