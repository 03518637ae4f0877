import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { databaseFor, dropDatabaseFor } from '../../test/support/database';
import { startPatchbay } from '../../test/support/process';
import { ADMIN, HEADLESS_SETUP, restClient, type RestClient } from '../../test/support/rest-client';
import { scratchDirectory } from '../../test/support/scratch';
import { serveFromReplicas } from '../postgres/replicas';
import { policyViolations } from './policy-violations';

export { ADMIN, expect };

interface Fixtures {
  /** The instance's settings. By default it is set up headlessly and may reach loopback. */
  environment: Record<string, string>;
  /** Set by the project `replicas`, where `patchbay` is that many commands on PostgreSQL behind a balancer. */
  replicaCount: number | null;
  /** The real command, serving from an empty data directory of this test's own. */
  patchbay: Awaited<ReturnType<typeof startPatchbay>> & { dataDirectory: string };
  /** REST with the owner's key, to arrange and to check. */
  api: RestClient;
  /** Has something with a `close()`, such as an MCP server, closed after the test. */
  closing: <Resource extends { close: () => unknown }>(resource: Resource) => Resource;
  policyViolations: string[];
}

/** For tests that begin signed out. */
export const visitorTest = base.extend<Fixtures>({
  environment: [{ ...HEADLESS_SETUP, PATCHBAY_INTERNAL_CIDRS: '127.0.0.0/8' }, { option: true }],
  policyViolations: [policyViolations, { auto: true }],
  replicaCount: [null, { option: true }],
  async patchbay({ environment, replicaCount }, provide) {
    if (replicaCount) return serveFromReplicas(replicaCount, environment, provide);
    const scratch = scratchDirectory();
    const database = await databaseFor(scratch.path);
    const patchbay = await startPatchbay({ PATCHBAY_DATA_DIR: scratch.path, ...database, ...environment });
    await provide({ ...patchbay, dataDirectory: scratch.path });
    await patchbay.stop('SIGKILL');
    scratch.remove();
    await dropDatabaseFor(scratch.path);
  },
  baseURL: ({ patchbay }, provide) => provide(patchbay.url),
  api: ({ patchbay }, provide) => provide(restClient(patchbay.url)),
  async closing({ patchbay: _outlivesThem }, provide) {
    const resources: { close: () => unknown }[] = [];
    await provide((resource) => (resources.push(resource), resource));
    for (const resource of resources) await resource.close();
  },
});

/** For tests that begin signed in as the owner. An uncaught error in a console page fails the test. */
export const test = visitorTest.extend({
  async page({ page }, provide) {
    const { csrfToken } = await (await page.request.get('/api/auth/csrf')).json();
    const form = { csrfToken, email: ADMIN.email, password: ADMIN.password };
    await page.request.post('/api/auth/callback/credentials', { form, maxRedirects: 0 });
    const errors: string[] = [];
    page.on('pageerror', (error) => error.stack?.includes('/_next/') && errors.push(error.stack));
    await provide(page);
    expect(errors).toEqual([]);
  },
});

/** No axe violation in either theme, and no sideways scrolling on a phone. A card's content is its author's. */
export async function expectAccessible(page: Page) {
  const size = page.viewportSize()!;
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveClass(new RegExp(colorScheme));
    await page.evaluate(() =>
      Promise.allSettled(
        document
          .getAnimations()
          .filter((animation) => animation.effect?.getComputedTiming().endTime !== Infinity)
          .map((animation) => animation.finished),
      ),
    );
    const { violations } = await new AxeBuilder({ page }).exclude('iframe').setLegacyMode().analyze();
    expect(
      violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes.map(({ html }) => html).join(' | ')}`),
    ).toEqual([]);
  }
  await page.setViewportSize({ width: 390, height: 844 });
  const overflow = () =>
    Math.max(
      ...[document.documentElement, ...document.querySelectorAll('main')].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    );
  await expect.poll(() => page.evaluate(overflow)).toBe(0);
  await page.setViewportSize(size);
}
