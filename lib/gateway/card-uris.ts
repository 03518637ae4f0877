const SCHEME = 'ui://';
// A whole JSON string that is no key. A quote inside a string is escaped, so it cannot match there. A text block is the server's own words.
const URI_VALUE = /(?<=[:,[])(?<![{,]"text":)"ui:\/\/(?=[^"\s\\]*"(?!:))/g;

/** `ui://orders/card` becomes `ui://<tool id>/orders/card`, which cannot collide with another server's. */
export function publicUri(toolId: string, uri: string): string {
  return `${SCHEME}${toolId}/${uri.slice(SCHEME.length)}`;
}

export function withPublicUris(toolId: string, json: string): string {
  return json.includes(`"${SCHEME}`) ? json.replace(URI_VALUE, `"${SCHEME}${toolId}/`) : json;
}

export function ownUri(toolId: string, uri: string): string | undefined {
  const prefix = publicUri(toolId, SCHEME);
  return uri.startsWith(prefix) ? SCHEME + uri.slice(prefix.length) : undefined;
}
