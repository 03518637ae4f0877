import { mergeTests, type FrameLocator, type Page } from '@playwright/test';
import { startMcpServer, type Fixture, type FixtureTool } from '../../test/support/mcp-servers';
import { test as chatTest } from './chat';
import { expect } from './fixtures';
import { test as widgetTest } from './widget';

export const CARD_URI = 'ui://desk/card.html';

export const SHOW_CARD: FixtureTool = {
  name: 'show_card',
  _meta: { ui: { resourceUri: CARD_URI } },
  run: (args) => ({
    content: [{ type: 'text', text: 'Room 4 is free.' }],
    structuredContent: { room: 4, ...args },
  }),
};

/**
 * A card that shakes hands in its very first script, then runs `script`. That can use `request` (which
 * answers the whole JSON-RPC response), `notify`, `say` and `report`.
 */
export function cardWith(body: string, script = ''): string {
  return `<!doctype html><html lang="en"><head><script>
    const awaited = new Map();
    const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
    const notify = (method, params) => post({ method, params });
    const request = (method, params) => new Promise((resolve) => {
      awaited.set(awaited.size + 1, resolve);
      post({ id: awaited.size, method, params });
    });
    const say = (text) => request('ui/message', { role: 'user', content: [{ type: 'text', text }] });
    const report = (name, value = true) => console.info('card', JSON.stringify([name, value]));
    addEventListener('message', ({ data }) => {
      if (data.method) report(data.method, data.params);
      else awaited.get(data.id)(data);
    });
    const initialize = () => request('ui/initialize', {
      protocolVersion: '2026-01-26', appInfo: { name: 'test', version: '1' }, appCapabilities: {},
    });
    const initialized = initialize().then(({ result }) => {
      report('initialized', result);
      notify('ui/notifications/initialized', {});
    });
  </script></head><body>${body}<script>initialized.then(async () => { ${script} });</script></body></html>`;
}

export const REPORT_SIZE = `new ResizeObserver(() => {
  notify('ui/notifications/size-changed', { height: document.documentElement.offsetHeight });
}).observe(document.documentElement);`;

export function timelineOf(page: Page) {
  const toggle = page.getByRole('button', { name: /^Timeline/ });
  return {
    toggle,
    findings: page.getByRole('list', { name: 'Findings' }).getByRole('listitem'),
    entries: page.getByRole('list', { name: 'Messages' }).getByRole('listitem'),
    /** The card has had its time, so what is not found by now is not wrong. */
    settled: () => expect(toggle).not.toContainText('Watching'),
  };
}

interface ShowOptions {
  tools?: FixtureTool[];
  resources?: Record<string, object>;
  askFirst?: string[];
  model?: boolean;
  /** Ids of more tools for the agent. */
  otherTools?: string[];
}

interface Fixtures {
  /** Where `chat` is, and where cards are shown. */
  place: 'playground' | 'widget';
  /** The document that holds the chat. */
  chatPage: Page | FrameLocator;
  /** Has a server tool of the server at this URL called: with the `/` form, or in the widget by the model. */
  showCardOf: (mcpUrl: string, serverTool: string, options?: ShowOptions) => Promise<void>;
  /**
   * What cards have reported, and what the host has sent them. It comes through the browser's console,
   * because whatever Playwright runs inside a frame counts as a user gesture there.
   */
  reports: {
    names: string[];
    all: (name: string) => any[];
    nth: (name: string, index?: number) => Promise<any>;
  };
  /** The same, for a server that is started here with this card. */
  showCard: (resource: string | object, options?: ShowOptions) => Promise<Fixture>;
}

export const test = mergeTests(chatTest, widgetTest).extend<Fixtures>({
  place: ['playground', { option: true }],
  chatPage: ({ place, page, widget }, provide) => provide(place === 'widget' ? widget.frame : page),
  chat: ({ place, chat, widget }, provide) =>
    provide(place === 'widget' ? { ...chat, ...widget, frame: widget.cardFrame } : chat),
  showCardOf: ({ place, api, openAgentAt, embed, widget, chat, model }, provide) =>
    provide(async (mcpUrl, serverTool, { otherTools = [], ...options } = {}) => {
      const others = otherTools.map((toolId) => ({ toolId }));
      if (place === 'playground') {
        const agent = await openAgentAt(mcpUrl, options);
        if (others.length > 0) {
          const [{ toolId }] = (await api.get(`/agents/${agent.id}`)).body.tools;
          await api.patch(`/agents/${agent.id}`, { tools: [{ toolId }, ...others] });
        }
        return chat.run(serverTool);
      }
      const tool = await api.create('/tools', { displayName: 'Desk', mcpUrl, mcpAllowedTools: null });
      const tools = [{ toolId: tool.id, askFirst: options.askFirst }, ...others];
      await embed({ tools, inbox: { primaryColor: '#0f766e' } });
      await widget.open();
      model.script({ calls: [{ name: serverTool.replaceAll('-', '_') }] }, { text: 'Here it is.' });
      await chat.say('Show it');
      await expect(chat.replies).toContainText('Here it is.');
      model.reset();
    }),
  reports: [
    async ({ page }, provide) => {
      const names: string[] = [];
      const values: unknown[] = [];
      page.on('console', (message) => {
        if (!message.text().startsWith('card [')) return;
        const [name, value] = JSON.parse(message.text().slice('card '.length));
        names.push(name);
        values.push(value);
      });
      const all = (name: string) => values.filter((_, index) => names[index] === name);
      async function nth(name: string, index = 0) {
        await expect.poll(() => all(name).length, `the card reports "${name}"`).toBeGreaterThan(index);
        return all(name)[index];
      }
      await provide({ names, all, nth });
    },
    { auto: true },
  ],
  showCard: ({ closing, showCardOf }, provide) =>
    provide(async (resource, { tools = [], resources, ...options } = {}) => {
      const contents = typeof resource === 'string' ? { text: resource } : resource;
      const server = closing(
        await startMcpServer([SHOW_CARD, ...tools], { [CARD_URI]: contents, ...resources }),
      );
      await showCardOf(server.url, 'show_card', options);
      return server;
    }),
});

/** Declares the same tests for the playground and for the widget. */
export function inBothPlaces(declare: () => void): void {
  for (const place of ['playground', 'widget'] as const) {
    test.describe(`in the ${place}`, () => {
      test.use({ place });
      declare();
    });
  }
}

export function callsOf(server: Fixture, name: string): unknown[] {
  const calls = server.received('tools/call').map(({ message }) => message.params);
  return calls.filter((call) => call.name === name).map((call) => call.arguments);
}
