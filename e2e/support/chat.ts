import type { Page } from '@playwright/test';
import { startMcpServer, type Fixture, type FixtureTool } from '../../test/support/mcp-servers';
import { startModelStandIn, type ModelStandIn } from '../../test/support/model-stand-in';
import { test as signedIn, expect } from './fixtures';

/** The playground as a user works it. */
export function playgroundOf(page: Page) {
  const composer = page.getByRole('textbox', { name: 'Message' });
  const transcript = page.getByRole('log', { name: 'Conversation' });
  return {
    composer,
    transcript,
    questions: transcript.getByRole('article', { name: 'You' }),
    replies: transcript.getByRole('article', { name: 'Reply' }),
    frame: transcript.locator('iframe').first(),
    card: transcript.frameLocator('iframe').first().frameLocator('iframe'),
    async say(text: string) {
      await composer.fill(text);
      await page.getByRole('button', { name: 'Send' }).click();
    },
    async openCommand(name: string) {
      await composer.fill(`/${name}`);
      await page.getByRole('option', { name }).first().click();
    },
    async run(name: string) {
      await this.openCommand(name);
      await page.getByRole('button', { name: 'Run' }).click();
    },
  };
}

/** A promise for a model or a server to wait on, until the test opens it. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

interface AgentOptions {
  model?: boolean;
  askFirst?: string[];
}

interface Fixtures {
  chat: ReturnType<typeof playgroundOf>;
  model: ModelStandIn;
  addModel: () => Promise<{ id: string }>;
  /** Gives the server at this URL to a new agent, and opens the playground on it. */
  openAgentAt: (mcpUrl: string, options?: AgentOptions) => Promise<{ id: string }>;
  /** The same, for a server that is started here. */
  openAgent: (
    tools: FixtureTool[],
    options?: AgentOptions & { resources?: Record<string, object> },
  ) => Promise<Fixture>;
}

export const test = signedIn.extend<Fixtures>({
  chat: ({ page }, provide) => provide(playgroundOf(page)),
  model: async ({ closing }, provide) => provide(closing(await startModelStandIn())),
  addModel: ({ api, model }, provide) =>
    provide(() =>
      api.create('/models', {
        name: 'Stand-in',
        provider: 'openai_compatible',
        model: 'stand-in',
        baseUrl: model.url,
        contextWindow: 32_000,
      }),
    ),
  openAgentAt: ({ page, api, addModel }, provide) =>
    provide(async (mcpUrl, { model = true, askFirst } = {}) => {
      const rawMcpHeader = { 'X-Key': 'desk-secret-value' };
      const tool = await api.create('/tools', {
        displayName: 'Desk',
        mcpUrl,
        mcpAllowedTools: null,
        rawMcpHeader,
      });
      const modelId = model ? (await addModel()).id : null;
      const tools = [{ toolId: tool.id, askFirst }];
      const agent = await api.create('/agents', { name: 'Helper', slug: 'helper', modelId, tools });
      await page.goto(`/playground?agent=${agent.id}`);
      // The history is read by the page's scripts, so by now they run.
      await expect(page.getByText('will be listed here')).toBeVisible();
      return agent;
    }),
  openAgent: ({ closing, openAgentAt }, provide) =>
    provide(async (tools, options = {}) => {
      const server = closing(await startMcpServer(tools, options.resources));
      await openAgentAt(server.url, options);
      return server;
    }),
});
