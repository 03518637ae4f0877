import { defineConfig } from '@playwright/test';
import config from '../../playwright.config';

// Between them, these load every kind of file that the package ships.
export default defineConfig(config, {
  workers: 1,
  projects: [
    { name: 'main job', testDir: '../../e2e', testMatch: 'main-job.spec.ts', grep: /a newcomer sets up/ },
    { name: 'installed', testDir: '.', testMatch: '*.package.ts' },
  ],
});
