import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/steps/chromium.mjs';

const ALONE = { testIgnore: 'e2e/postgres/**' };
const ON_REPLICAS = {
  name: 'replicas',
  testMatch: ['postgres/*.spec.ts', '{widget-story,main-job,single-sign-on,files-widget}.spec.ts'],
  use: { replicaCount: 2 },
};

export default defineConfig<{ replicaCount: number }>({
  testDir: 'e2e',
  projects: process.env.TEST_DATABASE_URL ? [ON_REPLICAS, { ...ALONE, name: 'alone' }] : [ALONE],
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    trace: 'retain-on-failure',
    locale: 'en-US',
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: await findChromium(),
      args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
    },
  },
});
