import { readFileSync } from 'node:fs';
import { listenOnLoopback } from '../test/support/loopback';
import { expect, expectAccessible, test, visitorTest } from './support/fixtures';
import { expectAccessibleWidget, test as widgetTest } from './support/widget';

const LANGUAGES = [
  { locale: 'en', browser: 'en-GB', name: 'English' },
  { locale: 'zh-TW', browser: 'zh-HK', name: '繁體中文' },
  { locale: 'ja', browser: 'ja-JP', name: '日本語' },
];

/** A message by its dotted key, with its simple arguments filled in. */
function say(locale: string, key: string, values: Record<string, string> = {}): string {
  const [file, ...path] = key.split('.');
  const messages = JSON.parse(readFileSync(`messages/${locale}/${file}.json`, 'utf8'));
  const text: string = path.reduce((inner, step) => inner[step], messages);
  return text.replaceAll(/\{(\w+)\}/g, (_, name) => values[name]!);
}

async function closedOrigin() {
  const server = await listenOnLoopback((_request, response) => response.end());
  await server.close();
  return `http://127.0.0.1:${server.port}`;
}

for (const { locale, browser } of LANGUAGES) {
  const t = (key: string, values?: Record<string, string>) => say(locale, key, values);

  test.describe(`a browser in ${browser}`, () => {
    test.use({ locale: browser });

    test('gets pages, field errors and a failed connection in its language', async ({ page }) => {
      const origin = await closedOrigin();
      await page.goto('/settings/organization', { waitUntil: 'networkidle' });
      await expect(page.locator('html')).toHaveAttribute('lang', locale);
      const name = page.getByRole('main').locator('[data-field=name] input');
      await name.fill('x'.repeat(101));
      await name.press('Enter');
      await expect(name).toHaveAccessibleDescription(t('errors.useAtMostCharacters', { count: '100' }));

      await page.goto('/tools/new', { waitUntil: 'networkidle' });
      await page.locator('[data-field=mcpUrl] input').fill(`${origin}/mcp`);
      await page.getByRole('button', { name: t('tools.connection.test'), exact: true }).click();
      const failure = page.getByRole('main').getByRole('alert');
      await expect(failure).toContainText(t('errors.refusedConnection', { origin }));
      await expect(failure).toContainText(t('errors.checkPortServerRunning'));
      await expectAccessible(page);

      await page.getByRole('button', { name: t('doctor.ask.button') }).click();
      const finding = page.getByRole('dialog').getByRole('article').first();
      await expect(finding).toContainText(t('doctor.fix'));
      await expect(finding).toContainText(t('errors.refusedConnection', { origin }));
    });

    visitorTest('gets a callback page in its language', async ({ page }) => {
      await page.goto('/api/mcp/oauth/contacts/callback/?state=unknown&code=unknown');
      await expect(page.locator('html')).toHaveAttribute('lang', locale);
      await expect(page.getByRole('heading')).toHaveText(t('grants.callback.unknown.title'));
      await expectAccessible(page);
    });
  });

  widgetTest(
    `the widget speaks ${locale} when told to, errors included`,
    async ({ page, embed, widget, context }) => {
      await embed({ sourceId: null, data: { locale: browser } });
      await expect(widget.launcher).toHaveAccessibleName(t('widget.launcher.open'));
      await widget.launcher.click();
      await expect(widget.frame.locator('html')).toHaveAttribute('lang', locale);
      await widget.frame.getByRole('textbox').fill('x'.repeat(17_000));
      await widget.frame.getByRole('textbox').press('Enter');
      await expect(widget.frame.getByText(t('errors.messageTooLong'))).toBeVisible();
      await expectAccessibleWidget(page);
      expect(await context.cookies()).toEqual([]);
    },
  );
}

widgetTest.describe('in a Japanese browser', () => {
  widgetTest.use({ locale: 'ja' });

  widgetTest(
    "the widget follows the page's language, and then the browser's",
    async ({ page, embed, widget, site }) => {
      await embed({ sourceId: null });
      await expect(widget.launcher).toHaveAccessibleName(say('en', 'widget.launcher.open'));
      const tag = site.body;
      for (const [lang, spoken] of [
        ['zh-Hant', 'zh-TW'],
        ['fr', 'ja'],
      ] as const) {
        site.body = `<script>document.documentElement.lang = '${lang}'</script>${tag}`;
        await page.reload();
        await expect(widget.launcher).toHaveAccessibleName(say(spoken, 'widget.launcher.open'));
      }
    },
  );
});

test('a choice in the account menu or the palette lasts, and only its texts are loaded', async ({ page }) => {
  const [japanese, chinese] = ['ja', 'zh-TW'].map((locale) => say(locale, 'errors.checkPortServerRunning'));
  const loaded: Promise<string>[] = [];
  page.on('requestfinished', (request) => {
    loaded.push(
      request
        .response()
        .then((response) => response!.text())
        .catch(() => ''),
    );
  });
  const hasLoaded = async (text: string) => (await Promise.all(loaded)).some((body) => body.includes(text));

  await page.goto('/tools', { waitUntil: 'networkidle' });
  await page.getByRole('button', { name: /account menu/ }).click();
  expect(await hasLoaded(japanese!)).toBe(false);
  await page.getByRole('menuitemradio', { name: '日本語' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(say('ja', 'shell.pages.tools'));
  await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
  expect([await hasLoaded(japanese!), await hasLoaded(chinese!)]).toEqual([true, false]);

  await page
    .getByRole('button', { name: say('ja', 'shell.palette.open') })
    .first()
    .click();
  await page.getByRole('dialog').getByRole('combobox').fill('繁體');
  await page.keyboard.press('Enter');
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-TW');
  await page.goto('/agents');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(say('zh-TW', 'shell.pages.agents'));
});

visitorTest('a visitor chooses a language before signing in, and keeps what was typed', async ({ page }) => {
  await page.goto('/sign-in', { waitUntil: 'networkidle' });
  await page.getByRole('textbox', { name: 'Email' }).fill('someone@example.com');
  for (const { locale, name } of LANGUAGES.toReversed()) {
    await page.getByRole('button', { name }).click();
    await expect(page.locator('html')).toHaveAttribute('lang', locale);
    await expect(page.getByRole('button', { name })).toHaveAttribute('aria-pressed', 'true');
  }
  await expect(page.getByRole('textbox', { name: 'Email' })).toHaveValue('someone@example.com');
  await expectAccessible(page);
});

test('a change of language keeps what was typed', async ({ page }) => {
  await page.goto('/settings/organization', { waitUntil: 'networkidle' });
  const name = page.getByRole('main').locator('[data-field=name] input');
  await name.fill('Not saved yet');
  for (const language of LANGUAGES.toReversed()) {
    await page.getByRole('complementary').getByRole('button').last().click();
    await page.getByRole('menuitemradio', { name: language.name }).click();
    await expect(page.getByRole('button', { name: say(language.locale, 'common.discard') })).toBeVisible();
    await expect(name).toHaveValue('Not saved yet');
  }
});

widgetTest(
  "the widget's language reaches the provider and the callback page",
  async ({ context, api, embed, widget, model }) => {
    const { toolId } = await api.create('/tools/example', { mode: 'oauth' });
    const { contactId } = await embed({ tools: [{ toolId }], data: { locale: 'ja' } });
    await widget.launcher.click();
    model.script({ calls: [{ name: 'my_orders__connect' }] });
    await widget.frame.getByRole('textbox').fill('A-1001');
    await widget.frame.getByRole('textbox').press('Enter');
    const opening = context.waitForEvent('page');
    await widget.frame
      .getByRole('button', { name: say('ja', 'chat.connect.title', { tool: 'My orders (OAuth example)' }) })
      .click();
    const popup = await opening;
    await expect(popup).toHaveURL(/ui_locales=ja/);
    await popup.getByRole('button', { name: 'Deny' }).click();
    await expect(popup.getByRole('heading')).toHaveText(say('ja', 'grants.callback.denied.title'));

    const link = (locale: string) => api.post(`/tools/${toolId}/authorize`, { contactId, locale });
    await popup.goto((await link(' zh_HK ')).body.url);
    await popup.getByRole('button', { name: 'Allow' }).click();
    await expect(popup.getByRole('heading')).toHaveText(say('zh-TW', 'grants.callback.code.title'));
    expect((await link('Traditional Chinese')).text).toContain('Enter a language tag');
  },
);

test('the account page offers the languages', async ({ page }) => {
  await page.goto('/settings/account', { waitUntil: 'networkidle' });
  await page.getByRole('radio', { name: '日本語' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(say('ja', 'settings.account.title'));
});

visitorTest('an error on the sign-in page is never in the language before', async ({ page }) => {
  await page.goto('/sign-in', { waitUntil: 'networkidle' });
  const email = page.locator('[data-field=email] input');
  await email.press('Enter');
  await expect(email).toHaveAccessibleDescription(say('en', 'auth.signIn.enterEmail'));
  await page.getByRole('button', { name: '日本語' }).click();
  await expect(email).toHaveAccessibleDescription('');
  await email.press('Enter');
  await expect(email).toHaveAccessibleDescription(say('ja', 'auth.signIn.enterEmail'));
});
