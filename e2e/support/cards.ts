import type { Page } from '@playwright/test';
import type { Fixture, FixtureTool } from '../../test/support/mcp-servers';
import { test as chatTest } from './chat';
import { expect } from './fixtures';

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
}

interface Fixtures {
  /**
   * What cards have reported, and what the host has sent them. It comes through the browser's console,
   * because whatever Playwright runs inside a frame counts as a user gesture there.
   */
  reports: {
    names: string[];
    all: (name: string) => any[];
    nth: (name: string, index?: number) => Promise<any>;
  };
  /** Calls a server tool that has this card, as a user does with the `/` form. */
  showCard: (resource: string | object, options?: ShowOptions) => Promise<Fixture>;
}

export const test = chatTest.extend<Fixtures>({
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
  showCard: ({ openAgent, chat }, provide) =>
    provide(async (resource, { tools = [], resources, ...options } = {}) => {
      const contents = typeof resource === 'string' ? { text: resource } : resource;
      const server = await openAgent([SHOW_CARD, ...tools], {
        ...options,
        resources: { [CARD_URI]: contents, ...resources },
      });
      await chat.run('show_card');
      return server;
    }),
});

export function callsOf(server: Fixture, name: string): unknown[] {
  const calls = server.received('tools/call').map(({ message }) => message.params);
  return calls.filter((call) => call.name === name).map((call) => call.arguments);
}
