import type { Page } from '@playwright/test';
import { startMcpServer, type Fixture, type FixtureTool } from '../../test/support/mcp-servers';
import { test as signedIn } from './fixtures';

export const TOKEN = 'desk-token-0123456789';

const byId = {
  type: 'object',
  properties: { id: { type: 'string', description: 'Such as T-1.' } },
  required: ['id'],
};

const deskTools = (): FixtureTool[] => [
  {
    name: 'get_ticket',
    description: 'Reads one ticket with its comments.',
    inputSchema: byId,
    _meta: { ui: { resourceUri: 'ui://desk/ticket' } },
    run: ({ id }) => `Ticket ${id} is open.`,
  },
  { name: 'search_tickets', description: 'Finds tickets by the words in their subject.' },
  { name: 'create_ticket', description: 'Opens a ticket for a customer.' },
  {
    name: 'save_layout',
    description: 'Remembers how the card is arranged.',
    _meta: { ui: { visibility: ['app'] } },
  },
  { name: 'delete_ticket', description: 'Deletes a ticket for good.', inputSchema: byId },
  { name: 'purge_archive', description: 'Deletes every closed ticket.' },
];

/** The server tools that are on when the desk is added: all but the destructive ones. */
export const ENABLED_AT_FIRST = ['get_ticket', 'search_tickets', 'create_ticket', 'save_layout'];

interface Desk extends Fixture {
  /** Adds it as the tool "Ticket desk", and answers the tool's path in the console and in REST. */
  add: (settings?: object) => Promise<{ id: string; path: string }>;
  /** Refuses requests without `TOKEN`. With `oauth` it also publishes OAuth metadata. */
  requireToken: (options?: { oauth: boolean }) => void;
  goDown: () => void;
}

/** Signed in, with a ticket desk's MCP server on loopback. */
export const test = signedIn.extend<{ desk: Desk }>({
  async desk({ api, closing }, provide) {
    const server = closing(await startMcpServer(deskTools()));
    await provide({
      ...server,
      async add(settings) {
        const { id } = await api.create('/tools', {
          displayName: 'Ticket desk',
          name: 'desk',
          mcpUrl: server.url,
          ...settings,
        });
        return { id, path: `/tools/${id}` };
      },
      requireToken: (options) =>
        server.intercept(({ path, headers }, response) => {
          if (options?.oauth && path.startsWith('/.well-known/oauth-protected-resource')) {
            const metadata = { resource: server.url, authorization_servers: [server.origin] };
            return response
              .writeHead(200, { 'content-type': 'application/json' })
              .end(JSON.stringify(metadata));
          }
          return headers.authorization !== `Bearer ${TOKEN}` && response.writeHead(401).end();
        }),
      goDown: () => server.intercept((_, response) => response.writeHead(500).end()),
    });
  },
});

export const button = (scope: Pick<Page, 'getByRole'>, name: string) =>
  scope.getByRole('button', { name, exact: true });
export const checkbox = (scope: Pick<Page, 'getByRole'>, name: string) =>
  scope.getByRole('checkbox', { name, exact: true });
export const field = (scope: Pick<Page, 'getByLabel'>, label: string) =>
  scope.getByLabel(label, { exact: true });
