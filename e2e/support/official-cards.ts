import { devNull } from 'node:os';
import type { FrameLocator } from '@playwright/test';
import { serveMcp } from '../../test/support/mcp-servers';
import { expect } from './fixtures';

interface OfficialCard {
  name: string;
  serverTool: string;
  /** Checks that it shows its server's data, then works it and checks that it responds. */
  use: (card: FrameLocator) => Promise<void>;
}

async function expectChange(card: FrameLocator, action: () => Promise<unknown>) {
  const before = await card.locator('body').innerText();
  await action();
  await expect.poll(() => card.locator('body').innerText()).not.toBe(before);
}

async function useClock(card: FrameLocator) {
  const time = card.locator('code').first();
  await expect(time).toHaveText(/^\d{4}-\d\d-\d\dT/);
  await expectChange(card, () => card.getByRole('button', { name: 'Get Server Time' }).click());
  await expect(time).toHaveText(/^\d{4}-\d\d-\d\dT/);
}

export const OFFICIAL_CARDS: OfficialCard[] = [
  { name: 'basic-vanillajs', serverTool: 'get-time', use: useClock },
  { name: 'basic-react', serverTool: 'get-time', use: useClock },
  {
    name: 'budget-allocator',
    serverTool: 'get-budget-data',
    async use(card) {
      await expect(card.getByText('Allocated: $100,000 / $100,000')).toBeVisible();
      await card.getByRole('slider').first().fill('5');
      await expect(card.getByText('Allocated: $80,000 / $100,000')).toBeVisible();
    },
  },
  {
    name: 'customer-segmentation',
    serverTool: 'get-customer-data',
    async use(card) {
      const legend = card.locator('.legend-item', { hasText: 'Enterprise' });
      await expect(legend).toHaveText(/Enterprise\s*\(\d+\)/);
      await card.getByLabel('X:').selectOption('Employees');
      await legend.click();
      await expect(legend).toHaveClass(/hidden/);
    },
  },
  {
    name: 'scenario-modeler',
    serverTool: 'get-scenario-data',
    async use(card) {
      await card.getByRole('combobox').selectOption({ label: '🐄 Cash Cow' });
      await expect(card.getByRole('heading', { name: /Cash Cow/ })).toBeVisible();
      await expectChange(card, () => card.getByRole('slider').first().fill('100000'));
    },
  },
  {
    name: 'cohort-heatmap',
    serverTool: 'get-cohort-data',
    async use(card) {
      const page = card.locator('body');
      await expect(page).toContainText('M11');
      const monthly = await page.innerText();
      // It calls its server for the new grid.
      await card.getByLabel('Period:').selectOption('Weekly');
      await expect.poll(async () => (await page.innerText()).replace(monthly, '')).toContain('M11');
    },
  },
  {
    name: 'debug',
    serverTool: 'debug-tool',
    async use(card) {
      await expect(card.locator('#event-log')).toContainText('ontoolresult');
      await card.getByRole('button', { name: 'Call debug-refresh' }).click();
      await expect(card.locator('#event-log')).toContainText('Server timestamp');
    },
  },
];

/** The package's own server, unchanged. Its command would listen on every interface. */
export async function serveOfficial(name: string) {
  // The debug server reads this as it loads, and would otherwise leave a log behind.
  process.argv.push(`--log-file=${devNull}`);
  const { createServer } = await import(`@modelcontextprotocol/server-${name}`);
  process.argv.pop();
  return serveMcp(createServer);
}
