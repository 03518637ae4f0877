import { defineConfig } from 'vitest/config';
import shared from '../../vitest.config.ts';

export default defineConfig({
  ...shared,
  test: { ...shared.test, include: ['test/s3/*.s3.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
