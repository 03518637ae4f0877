import { readdirSync } from 'node:fs';
import { expect, test } from '../../e2e/support/fixtures';
import { startPostgres } from '../../scripts/steps/postgres.mjs';
import { startInstallation } from '../support/installation';
import { spawnPatchbay } from '../support/process';

const FIXED_PAGES = readdirSync(new URL('../../app', import.meta.url), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('page.tsx') && !/\[|callback/.test(file))
  .map((file) => `/${file.replaceAll(/\([^)]*\)\/|\/?page\.tsx$/g, '')}`);

test('every page, the API description and the widget script are served', async ({ page }) => {
  expect(FIXED_PAGES).toContain('/tools');
  for (const path of [...FIXED_PAGES, '/api/v1/openapi.json', '/js/embed.min.js'])
    expect((await page.request.get(path)).status(), path).toBe(200);
});

test("the OAuth example's sign-in page is served", async ({ api }) => {
  const { toolId } = await api.create('/tools/example', { mode: 'oauth' });
  const [contact] = (await api.get('/contacts')).body.results;
  const { url } = await api.create(`/tools/${toolId}/authorize`, { contactId: contact.id });
  expect((await fetch(url)).status).toBe(200);
});

test('a subcommand runs', async () => {
  const { exited, output } = spawnPatchbay({}, ['doctor', '--help']);
  expect([await exited, output()]).toEqual([0, expect.stringContaining('Usage: patchbay doctor')]);
});

test('it serves and logs a call on PostgreSQL', async ({ closing }) => {
  const { url } = closing(await startPostgres());
  const { api } = closing(await startInstallation({ DATABASE_URL: url, PATCHBAY_SECRET: 's'.repeat(32) }));
  const { toolId } = await api.create('/tools/example');
  const call = { name: 'get_order_status', arguments: { order_id: 'A-1001' } };
  const { executionId } = await api.create(`/tools/${toolId}/call`, call);
  expect((await api.get('/executions')).body.results).toMatchObject([{ id: executionId, status: 'ok' }]);
});
