import { expect, test } from './support/fixtures';

const nonceIn = (policy = '') => /script-src 'nonce-([\w+/]{24})' 'strict-dynamic';/.exec(policy)?.[1];

test('every script of a page carries a nonce that no other response has', async ({ page }) => {
  const nonces = new Set<string | undefined>();
  const paths = [
    '/',
    '/',
    '/usage',
    '/no-such-page',
    '/tools/tool_none',
    '/widget/inbox_none',
    '/oauth/mcp/callback',
  ];
  for (const path of paths) {
    const response = await page.request.get(path, {
      headers: { 'content-security-policy': "script-src 'nonce-mine'", 'x-patchbay-nonce': 'mine' },
    });
    const nonce = nonceIn(response.headers()['content-security-policy']);
    const scripts = (await response.text()).match(/<script[^>]*>/g)!;
    expect(
      scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`)),
      path,
    ).toEqual([]);
    expect(response.headers()['cache-control'], path).toContain('no-store');
    nonces.add(nonce);
  }
  expect(nonces.size).toBe(paths.length);
});

test('markup that finds its way into a page runs nothing', async ({ page, policyViolations }) => {
  await page.route('/tools', async (route) => {
    const response = await route.fetch();
    const markup = `<script>window.ran = true</script><script src="/js/embed.min.js"></script>
      <img src="data:," alt="" onerror="window.ran = true">`;
    await route.fulfill({ response, body: (await response.text()).replace('</body>', `${markup}</body>`) });
  });
  await page.goto('/tools');
  await expect
    .poll(
      () => new Set(policyViolations.map((line) => /script-src-\w+ blocked (inline|http)/.exec(line)?.[0])),
    )
    .toEqual(
      new Set([
        'script-src-elem blocked inline',
        'script-src-elem blocked http',
        'script-src-attr blocked inline',
      ]),
    );
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  await page.close();
  policyViolations.length = 0;
});

test("the card sandbox keeps its own policy, and a callback's popup its opener", async ({ page }) => {
  const sandbox = (await page.request.get('/cards/sandbox')).headers();
  expect(sandbox['content-security-policy']).toMatch(/^sandbox allow-scripts; default-src 'none';/);
  expect(sandbox).toMatchObject({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' });
  expect(sandbox).not.toHaveProperty('x-frame-options');

  const callback = (await page.request.get('/oauth/mcp/callback')).headers();
  expect(callback['referrer-policy']).toBe('no-referrer');
  expect(callback).not.toHaveProperty('cross-origin-opener-policy');
});
