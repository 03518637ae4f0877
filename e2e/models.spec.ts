import { startModelStandIn, type ModelStandIn } from '../test/support/model-stand-in';
import { button, field } from './support/desk';
import { test as signedIn, expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

const KEY = 'model-key-0123456789';

const test = signedIn.extend<{ standIn: ModelStandIn; modelId: string }>({
  standIn: async ({ closing }, provide) => provide(closing(await startModelStandIn())),
  async modelId({ api, standIn }, provide) {
    const model = { name: 'Local', provider: 'openai_compatible', model: 'small', contextWindow: 32_000 };
    await provide((await api.create('/models', { ...model, baseUrl: standIn.url, apiKey: KEY })).id);
  },
});

test('the first model is added, tested, and given to the agents that have none', async ({
  page,
  api,
  standIn,
}) => {
  const { agentId } = await api.create('/tools/example');
  await page.goto('/models');
  await expect(page.getByText('No models yet')).toBeVisible();
  await expectAccessible(page);

  await page.goto('/models?new=1');
  const drawer = page.getByRole('dialog', { name: 'Add model' });
  await drawer.getByRole('radio', { name: 'Anthropic' }).click();
  await expect(field(drawer, 'Context window')).toHaveValue('200000');
  await button(drawer, 'Add model').click();
  await expect(field(drawer, 'Model ID')).toBeFocused();
  await expect(field(drawer, 'API key')).toHaveAccessibleDescription(/Enter an API key/);
  await expectAccessible(page);

  await drawer.getByRole('radio', { name: 'OpenAI-compatible' }).click();
  await expect(drawer.getByRole('switch', { name: 'Takes images' })).not.toBeChecked();
  await field(drawer, 'Model ID').fill(' small ');
  await field(drawer, 'Base URL').fill(standIn.url);
  await page.keyboard.press('Enter');
  await button(page, 'Test small').click();
  await expect(page.getByText(/small answered in/)).toBeVisible();
  await expect(page.getByText('Give small to Order assistant')).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Use it and open the playground').click();
  await expect(page).toHaveURL(`/playground?agent=${agentId}`);
  expect((await api.get(`/agents/${agentId}`)).body.modelName).toBe('small');
});

test('the key is kept through an edit, and never follows the model to another origin', async ({
  page,
  standIn,
  modelId,
  closing,
}) => {
  await page.goto(`/models?id=${modelId}`);
  const drawer = page.getByRole('dialog');
  await expect(field(drawer, 'API key')).toHaveAttribute('placeholder', '••••');
  expect(await page.content()).not.toContain(KEY);
  await field(drawer, 'Name').fill('Renamed');
  await page.keyboard.press('Enter');
  standIn.script({ failure: { status: 404, message: 'No such model.' } });
  await button(drawer, 'Test').click();
  await expect(drawer.getByRole('alert')).toContainText(/Renamed did not answer.*No such model/);
  expect(standIn.requests[0]?.headers.authorization).toBe(`Bearer ${KEY}`);
  await expectAccessible(page);

  const other = closing(await startModelStandIn());
  await field(drawer, 'Base URL').fill(other.url);
  await expect(drawer.getByText('saving drops it')).toBeVisible();
  await expectAccessible(page);
  await button(drawer, 'Save').click();
  await button(drawer, 'Test').click();
  await expect(drawer.getByText(/Renamed answered in/)).toBeVisible();
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('deleting names the agents that lose their model', async ({ page, api, modelId }) => {
  await api.create('/agents', { name: 'Support', slug: 'support', tools: [], modelId });
  await page.goto(`/models?id=${modelId}`);
  await button(page, 'Delete').click();
  await expect(page.getByRole('alertdialog').getByRole('listitem')).toHaveText(['Support']);
  await button(page, 'Delete model').click();
  await expect(page.getByText('No models yet')).toBeVisible();
  await page.goto(`/models?id=${modelId}`);
  await expect(page.getByText('There is no such model')).toBeVisible();
});

test('a tester sees a model and cannot change it', async ({ page, patchbay, modelId }) => {
  await changeRole(patchbay.dataDirectory, 'tester');
  await page.goto(`/models?id=${modelId}`);
  await expect(field(page, 'Model ID')).toBeDisabled();
  await expect(page.getByRole('dialog').getByRole('button')).toHaveCount(1);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: /Local/ })).toBeVisible();
  await expect(page.getByRole('button', { name: /Add model|Test/ })).toHaveCount(0);
});
