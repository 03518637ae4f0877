import { join } from 'node:path';
import { condaPrograms } from './steps/conda.mjs';
import { ensureReady } from './steps/ready.mjs';
import { runTool } from './steps/shell.mjs';

await ensureReady();
runTool('vitest/vitest.mjs', ['run', '--config', 'test/s3/vitest.config.ts'], {
  WEED_PATH: join(await condaPrograms('seaweedfs', '4.18'), 'weed'),
});
