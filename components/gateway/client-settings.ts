export const CLIENTS = ['claudeCode', 'claudeDesktop', 'cursor', 'vsCode', 'codex', 'curl'] as const;
export type ClientName = (typeof CLIENTS)[number];

interface Connection {
  publicUrl: string;
  slug: string;
  key: string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const shellWord = (text: string): string =>
  /^[\w:/.-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

export const gatewayUrl = (publicUrl: string, slug: string): string => `${publicUrl}/mcp/${slug}`;

/** What to paste into a client. A slug is a legal server name in all of them. */
export function settingsFor(client: ClientName, { publicUrl, slug, key }: Connection): string {
  const url = gatewayUrl(publicUrl, slug);
  const bearer = `Bearer ${key}`;
  const headers = { Authorization: bearer };
  const printers: Record<ClientName, () => string> = {
    claudeCode: () =>
      `claude mcp add --transport http ${slug} ${shellWord(url)} --header "Authorization: ${bearer}"`,
    // Its file takes only local commands, and on Windows it splits an argument at spaces.
    claudeDesktop: () => {
      const plainHttp = url.startsWith('http:') ? ['--allow-http'] : [];
      const args = ['-y', 'mcp-remote', url, '--header', 'Authorization:${AUTH_HEADER}', ...plainHttp];
      return json({ mcpServers: { [slug]: { command: 'npx', args, env: { AUTH_HEADER: bearer } } } });
    },
    cursor: () => json({ mcpServers: { [slug]: { url, headers } } }),
    vsCode: () => json({ servers: { [slug]: { type: 'http', url, headers } } }),
    codex: () =>
      `[mcp_servers.${slug}]\nurl = ${JSON.stringify(url)}\nhttp_headers = { Authorization = "${bearer}" }`,
    curl: () =>
      [
        `curl ${shellWord(url)}`,
        `-H "Authorization: ${bearer}"`,
        '-H "Content-Type: application/json"',
        `-d '{"jsonrpc":"2.0","id":1,"method":"tools/list"}'`,
      ].join(' \\\n  '),
  };
  return printers[client]();
}
