import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { listenOnLoopback } from '../../test/support/loopback';
import { startModelStandIn, type ModelStandIn } from '../../test/support/model-stand-in';
import { scratchDirectory } from '../../test/support/scratch';
import { visitorTest, expect } from './fixtures';

/** The widget on a host page, as a customer works it. */
export function widgetOf(page: Page) {
  const panel = page.locator('patchbay-chat dialog');
  const frame = panel.frameLocator('iframe');
  const composer = frame.getByRole('textbox', { name: 'Message' });
  const transcript = frame.getByRole('log', { name: 'Conversation' });
  const launcher = page.locator('patchbay-chat button');
  return {
    launcher,
    panel,
    frame,
    composer,
    transcript,
    questions: transcript.getByRole('article', { name: 'You' }),
    replies: transcript.getByRole('article', { name: 'Reply' }),
    cardFrame: transcript.locator('iframe').last(),
    /** Inside the latest card. */
    card: transcript.locator('iframe').last().contentFrame().frameLocator('iframe'),
    async open() {
      await launcher.click();
      await expect(composer).toBeVisible();
    },
    async say(text: string) {
      await composer.fill(text);
      await frame.getByRole('button', { name: 'Send' }).click();
    },
  };
}

/** No axe violation in the launcher or the frame, in either theme, and no sideways scrolling. */
export async function expectAccessibleWidget(page: Page) {
  const html = widgetOf(page).frame.locator('html');
  const cards = { fromFrames: [{ fromShadowDom: ['patchbay-chat', 'iframe'] }, 'iframe'] } as any;
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(html).toHaveCSS('color-scheme', colorScheme);
    // The frame is a page of its own, with its own banner and main part.
    const axe = new AxeBuilder({ page }).exclude(cards).disableRules('landmark-unique');
    const { violations } = await axe.analyze();
    expect(
      violations.map(
        ({ id, nodes }) => `${colorScheme} ${id}: ${nodes.map((node) => node.html).join(' | ')}`,
      ),
    ).toEqual([]);
  }
  expect(await html.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
}

interface EmbedOptions {
  /** The agent's, such as `[{ toolId }]`. */
  tools?: object[];
  /** Fields of the inbox. */
  inbox?: object;
  /** The signed-in customer. Null for an anonymous visitor. */
  sourceId?: string | null;
  /** More `data-` attributes for the script tag, such as `{ theme: 'dark' }`. */
  data?: Record<string, string>;
}

interface Fixtures {
  widget: ReturnType<typeof widgetOf>;
  model: ModelStandIn;
  /** Serves a page on another site than Patchbay's. Its `body` can be changed between loads. */
  site: { origin: string; port: number; body: string; headers: object };
  /** Adds an agent on the stand-in model and an inbox for it, and loads the site with the widget, still closed. */
  embed: (
    options?: EmbedOptions,
  ) => Promise<{ inboxId: string; agentId: string; contactId?: string; token?: string }>;
}

/** Nobody is signed in to the console. An uncaught error in the widget's page or its script fails the test. */
export const test = visitorTest.extend<Fixtures>({
  async widget({ page }, provide) {
    const errors: string[] = [];
    page.on('pageerror', ({ stack = '' }) => /\/_next\/|embed\.min/.test(stack) && errors.push(stack));
    page.on('console', (line) => line.text().includes('MISSING_MESSAGE') && errors.push(line.text()));
    await provide(widgetOf(page));
    expect(errors).toEqual([]);
  },
  model: async ({ closing }, provide) => provide(closing(await startModelStandIn())),
  async site({ closing }, provide) {
    const head = '<meta name="viewport" content="width=device-width"><title>Site</title>';
    const { port } = closing(
      await listenOnLoopback((_request, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...site.headers })
          .end(
            `<!doctype html><html lang="en">${head}<main><h1>Site</h1><a href="/">Home</a></main>${site.body}`,
          ),
      ),
    );
    const site = { origin: `http://shop.localhost:${port}`, port, body: '', headers: {} };
    await provide(site);
  },
  embed: ({ page, api, model, site, patchbay }, provide) =>
    provide(async ({ tools = [], inbox, sourceId = 'customer-1', data } = {}) => {
      const { id: modelId } = await api.create('/models', {
        name: 'Stand-in',
        provider: 'openai_compatible',
        model: 'stand-in',
        baseUrl: model.url,
        contextWindow: 32_000,
      });
      const { id: agentId } = await api.create('/agents', { name: 'Helper', slug: 'helper', modelId, tools });
      const { id: inboxId } = await api.create('/inboxes', {
        name: 'Support',
        agentId,
        allowedOrigins: [site.origin],
        allowsAnonymous: sourceId === null,
        ...inbox,
      });
      const { contactId, widgetToken: token } = sourceId
        ? await api.create('/setup-contact-credentials', { sourceId, inboxId, mcpCredentials: [] })
        : { contactId: undefined, widgetToken: undefined };
      const attributes = Object.entries({ 'web-chat-id': inboxId, token: token ?? '', ...data })
        .map(([name, value]) => `data-${name}="${value}"`)
        .join(' ');
      site.body = `<script src="${patchbay.url}/js/embed.min.js" ${attributes} async></script>`;
      await page.goto(site.origin);
      return { inboxId, agentId, contactId, token };
    }),
});

const CALLING_HOME =
  'MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,AimEnabled,PreconnectToSearch';

/** The same in a browser profile with "Block third-party cookies" on, which takes a frame's storage too. */
export const blockingTest = test.extend({
  async context({ playwright, launchOptions }, provide) {
    const profile = scratchDirectory();
    mkdirSync(join(profile.path, 'Default'));
    const preferences = { profile: { cookie_controls_mode: 1 } };
    writeFileSync(join(profile.path, 'Default', 'Preferences'), JSON.stringify(preferences));
    // The last such list wins, and Playwright's own would switch off the partitioning of storage.
    const args = [...(launchOptions.args ?? []), `--disable-features=${CALLING_HOME}`];
    const context = await playwright.chromium.launchPersistentContext(profile.path, {
      ...launchOptions,
      args,
    });
    await provide(context);
    await context.close();
    profile.remove();
  },
});
