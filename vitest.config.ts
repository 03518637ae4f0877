import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,components,examples,test}/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Many tests wait on timers, so a worker for every core is not too many.
    maxWorkers: '100%',
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
