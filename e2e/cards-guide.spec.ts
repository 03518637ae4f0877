import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scratchDirectory } from '../test/support/scratch';
import { test, timelineOf } from './support/cards';
import { expect } from './support/fixtures';

test("the guide's server and card work as they are written", async ({ page, closing, openAgentAt, chat }) => {
  const guide = readFileSync('docs/cards.md', 'utf8');
  const { path, remove } = scratchDirectory();
  for (const [, name, text] of guide.matchAll(/Save it as `(.+?)`:\n\n```\w+\n(.+?)```/gs)) {
    writeFileSync(join(path, name!), text!);
  }
  symlinkSync(resolve('node_modules'), join(path, 'node_modules'), 'junction');
  const server = spawn(process.execPath, ['server.mjs'], { cwd: path, env: { ...process.env, PORT: '0' } });
  const exited = once(server, 'exit');
  closing({ close: () => (server.kill(), exited.then(remove)) });
  await openAgentAt(String(await once(server.stdout, 'data')).trim());

  await chat.run('get_server_time');
  const time = chat.card.getByRole('status');
  await expect(time).toHaveText(/^\d{4}-/);
  const first = await time.innerText();
  await chat.card.getByRole('button', { name: 'Refresh' }).click();
  await expect(time).not.toHaveText(first);
  await expect(time).toHaveText(/^\d{4}-/);
  await chat.card.getByRole('button', { name: 'Ask the agent' }).click();
  await expect(chat.replies.last()).toHaveText('You said: What day is that?');
  await expect(timelineOf(page).toggle).toContainText('No problems');
});
