import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/steps/chromium.mjs';

export default defineConfig({
  testDir: 'e2e',
  testIgnore: process.env.TEST_DATABASE_URL ? [] : 'e2e/postgres/**',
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
