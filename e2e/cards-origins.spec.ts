import { createServer } from 'node:https';
import { loopbackCertificate } from '../test/support/certificate';
import { listenOnLoopback } from '../test/support/loopback';
import { cardWith, REPORT_SIZE, test, timelineOf } from './support/cards';
import { expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

// The origins below are this test's own, with a self-signed certificate.
test.use({ ignoreHTTPSErrors: true });

test('a card reaches an origin once an admin has allowed it, and no other', async ({
  page,
  showCard,
  reports,
  closing,
  patchbay,
}) => {
  const reached: string[] = [];
  async function serve(name: string) {
    const server = createServer(await loopbackCertificate(), (_request, response) => {
      reached.push(name);
      response.setHeader('access-control-allow-origin', '*').end(name);
    });
    return closing(await listenOnLoopback(server, 'https')).origin;
  }
  const [asked, other] = [await serve('asked'), await serve('other')];
  const script = `report('read', await Promise.all(['${asked}', '${other}'].map((origin) =>
    fetch(origin + '/data').then((reply) => reply.text(), () => 'blocked'))));`;
  const csp = { connectDomains: [asked], resourceDomains: ['https://*.localhost'] };
  await showCard({ text: cardWith('', script), _meta: { ui: { csp } } });

  expect(await reports.nth('read')).toEqual(['blocked', 'blocked']);
  await expect(page.getByRole('button', { name: /^Allow / })).toHaveCount(2);
  await expect(page.getByText('Only plain https:// origins')).toBeVisible();
  await expectAccessible(page);

  const loading = page.waitForResponse(/\/cards\/sandbox\?/);
  await page.getByRole('button', { name: `Allow this origin: ${asked}` }).click();
  expect(await reports.nth('read', 1)).toEqual(['asked', 'blocked']);
  expect(reached).toEqual(['asked']);
  const wrapper = await loading;
  expect(wrapper.headers()['connection-allowlist']).toBe(`("${asked}")`);

  const edited = new URL(wrapper.url());
  edited.searchParams.set('origins', `${asked} ${other}`);
  const headers = (await page.request.get(edited.href)).headers();
  expect(headers['content-security-policy']).toContain("connect-src 'none'");
  expect(headers['connection-allowlist']).toBe('()');

  await changeRole(patchbay.dataDirectory, 'tester');
  await page.reload();
  await expect(page.getByText(`not allowed to reach ${other}`)).toBeVisible();
  await expect(page.getByRole('button', { name: /^Allow / })).toHaveCount(0);
});

test('an origin is allowed from the timeline, which then finds nothing', async ({
  page,
  showCard,
  chat,
  closing,
}) => {
  const server = createServer(await loopbackCertificate(), (_request, response) => {
    response.setHeader('content-type', 'text/javascript').end(`document.body.append('From the script')`);
  });
  const { origin } = closing(await listenOnLoopback(server, 'https'));
  await showCard(cardWith(`<script src="${origin}/app.js"></script>`, REPORT_SIZE));
  const timeline = timelineOf(page);
  await timeline.toggle.click();
  await timeline.settled();
  await expect(timeline.findings).toHaveText([
    /^FailureThe sandbox blocked https:.*script-src-elem https:.*Fix: /s,
  ]);

  await timeline.findings.getByRole('button', { name: `Allow this origin: ${origin}` }).click();
  await expect(chat.card.getByText('From the script')).toBeVisible();
  await expect(timeline.toggle).toContainText('No problems');
  await expect(timeline.toggle).toHaveAttribute('aria-expanded', 'true');
});
