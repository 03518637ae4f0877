import { ensureReady } from './steps/ready.mjs';

await ensureReady();
