import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { widgetClient } from '../test/support/widget';
import { ADMIN, expect } from './support/fixtures';
import { test } from './support/widget';

const manual = readFileSync('docs/widget.md', 'utf8');
const examplesIn = (language: string) =>
  [...manual.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code!);

test("the manual's examples run as written", async ({ page, api, patchbay, embed, site, widget }) => {
  const { agentId } = await embed();
  const variables: Record<string, string> = {
    PATCHBAY_URL: patchbay.url,
    PATCHBAY_API_KEY: ADMIN.apiKey,
    AGENT_ID: agentId,
  };
  async function run(command: string) {
    const { stdout } = await promisify(execFile)('sh', ['-c', command], {
      env: { PATH: process.env.PATH, ...variables } as any,
    });
    return stdout && JSON.parse(stdout);
  }
  const [addInbox, getToken, signOut, listExposure, ...others] = examplesIn('sh');
  expect(others).toEqual([]);

  const inbox = await run(addInbox!);
  variables.INBOX_ID = inbox.id;
  await api.patch(`/inboxes/${inbox.id}`, { allowedOrigins: [site.origin] });
  await page.route('**/chat-token', async (route) => route.fulfill({ json: await run(getToken!) }));
  const filled = (code: string) =>
    code.replaceAll('https://patchbay.example.com', patchbay.url).replace('INBOX_ID', inbox.id);

  site.body = filled(examplesIn('html')[0]!);
  await page.reload();
  await widget.open();
  await widget.say('Hello');
  await expect(widget.replies).toHaveText('You said: Hello');

  site.body = `<script src="${patchbay.url}/js/embed.min.js"></script><script>${filled(examplesIn('js')[0]!)}</script>`;
  await page.reload();
  await expect(widget.replies).toHaveText('You said: Hello');

  const { contactId, widgetToken } = await run(getToken!);
  variables.CONTACT_ID = contactId;
  await run(signOut!);
  expect((await widgetClient(patchbay.url, widgetToken).get('/conversations')).status).toBe(401);
  expect(await run(listExposure!)).toEqual({ results: [], unknown: [], notOffered: [] });
});
