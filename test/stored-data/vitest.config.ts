import { defineConfig } from 'vitest/config';
import shared from '../../vitest.config.ts';

export default defineConfig({
  ...shared,
  test: { ...shared.test, include: ['test/stored-data/make.ts'], testTimeout: 120_000 },
});
