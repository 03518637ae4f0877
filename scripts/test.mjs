import { ensureChromium } from './steps/chromium.mjs';
import { ensureReady } from './steps/ready.mjs';
import { runTool } from './steps/shell.mjs';

await ensureReady();
await ensureChromium();
runTool('vitest/vitest.mjs', ['run']);
runTool('@playwright/test/cli.js', ['test']);
