import { startMcpServer } from '../test/support/mcp-servers';
import { callsOf } from './support/cards';
import { test } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';

const FIND_ROOMS = {
  name: 'find_rooms',
  description: 'Finds free rooms.',
  inputSchema: {
    type: 'object',
    properties: {
      building: { type: 'string', description: 'Its name.', examples: ['North'] },
      booker: { type: 'integer' },
      seats: { type: 'integer', minimum: 1, default: 4 },
      layout: { enum: ['rows', 'circle'] },
      quiet: { type: 'boolean', default: false },
      days: { type: 'array' },
    },
    required: ['building'],
  },
};

test('with no agents it offers the example, whose card works without a model', async ({ page, chat }) => {
  await page.goto('/playground');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Add the order example' }).click();
  await expect(page.getByRole('link', { name: 'Add a model' })).toHaveAttribute('href', '/models?new=1');
  const starter = page.getByRole('button', { name: 'get_order_status' });
  await expect(starter).toBeVisible();
  await expectAccessible(page);

  await starter.click();
  await page.getByRole('button', { name: 'Use A-1003' }).click();
  await page.getByRole('button', { name: 'Run' }).click();
  await expect(chat.card.getByRole('heading')).toHaveText('Order A-1003');
  await chat.card.getByRole('button', { name: 'Refresh' }).click();
  await expect(chat.card.getByRole('status')).toContainText('Last checked');
  await expectAccessible(page);
});

test('a message to an agent without a model is kept, and a model can be chosen on the spot', async ({
  page,
  addModel,
  openAgent,
  chat,
}) => {
  await addModel();
  await openAgent([{ name: 'get_time' }], { model: false });
  await chat.say('Hello');
  await expect(page.getByText('This was not sent, because the agent has no model')).toBeVisible();

  await page.getByRole('button', { name: 'Call a server tool' }).click();
  await expect(page.getByRole('option', { name: 'get_time' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(chat.composer).toHaveValue('Hello');

  await page.getByRole('button', { name: 'Use this model' }).click();
  await expect(page.getByText('has no model')).toHaveCount(0);
  await chat.composer.press('Enter');
  await expect(chat.replies).toHaveText('You said: Hello');
});

test('the slash list and its form work by keyboard, and name what is wrong', async ({
  page,
  openAgent,
  chat,
}) => {
  const server = await openAgent([{ name: 'find_desks' }, FIND_ROOMS, { name: 'get_time' }], {
    model: false,
  });
  await page.keyboard.type('/find');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/find_desks/, /find_rooms/]);
  await page.keyboard.press('ArrowDown');
  await expectAccessible(page);
  await page.keyboard.press('Enter');

  const field = (name: string) => page.getByRole('textbox', { name });
  await expect(field('building')).toBeFocused();
  await field('seats').fill('0');
  await field('days').fill('[1,');
  await field('seats').press('Enter');
  await expect(field('building')).toBeFocused();
  await expect(field('building')).toHaveAccessibleDescription('Enter a value.');
  await expect(field('seats')).toHaveAccessibleDescription('Enter 1 or more.');
  await expect(field('days')).toHaveAccessibleDescription(/not valid JSON/);
  await expectAccessible(page);

  await field('building').fill(' North ');
  await field('booker').fill('9123456789012345677');
  await field('seats').fill('6');
  await page.getByRole('combobox', { name: 'layout' }).selectOption('circle');
  await page.getByRole('checkbox', { name: 'quiet' }).check();
  await field('days').fill('["mon"]');
  await field('building').press('Enter');

  await expect(chat.replies.getByRole('figure', { name: 'Result' })).toContainText('North');
  expect(server.received('tools/call')[0]!.rawBody).toContain(
    '{"building":"North","booker":9123456789012345677,"seats":6,"layout":"circle","quiet":true,"days":["mon"]}',
  );
  await expect(chat.composer).toBeFocused();
});

test('the JSON mode starts from the form, and keeps what the form cannot hold', async ({
  page,
  openAgent,
  chat,
}) => {
  const server = await openAgent([FIND_ROOMS], { model: false });
  await chat.openCommand('find_rooms');
  await page.getByRole('textbox', { name: 'building' }).fill('North');
  await page.getByRole('radio', { name: 'JSON' }).click();
  const json = page.getByRole('textbox', { name: 'Arguments' });
  expect(JSON.parse(await json.inputValue())).toEqual({ building: 'North', seats: 4, quiet: false });

  await json.fill('{"building": "South", "floor": 2}');
  await page.getByRole('radio', { name: 'Form' }).click();
  await expect(json).toHaveAccessibleDescription(/cannot hold these arguments/);
  await page.getByRole('button', { name: 'Run' }).click();
  await expect(chat.replies).toContainText('Answered');
  expect(callsOf(server, 'find_rooms')).toEqual([{ building: 'South', floor: 2 }]);
});

test('a server that is down is named with its reason, before and in a reply', async ({
  page,
  api,
  closing,
  openAgent,
  chat,
}) => {
  await openAgent([{ name: 'get_time' }]);
  const archive = closing(await startMcpServer([{ name: 'find_files' }]));
  const tool = await api.create('/tools', {
    displayName: 'Archive',
    mcpUrl: archive.url,
    sessionMode: 'per_call',
  });
  const [{ modelId }] = (await api.get('/agents')).body.results;
  await api.create('/agents', {
    name: 'Archivist',
    slug: 'archivist',
    modelId,
    tools: [{ toolId: tool.id }],
  });
  archive.intercept((_, response) => response.writeHead(500).end());

  await page.reload();
  await expect(chat.composer).toBeFocused();
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Archivist');
  await expect(page.getByText('Archive is unavailable').locator('..')).toContainText('500');
  await chat.say('Hello');
  await expect(chat.replies).toContainText(/Archive is unavailable.*500.*You said: Hello/);
});
