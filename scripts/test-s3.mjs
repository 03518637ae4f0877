import { ensureReady } from './steps/ready.mjs';
import { seaweedFs } from './steps/seaweedfs.mjs';
import { runTool } from './steps/shell.mjs';

await ensureReady();
runTool('vitest/vitest.mjs', ['run', '--config', 'test/s3/vitest.config.ts'], {
  WEED_PATH: await seaweedFs(),
});
