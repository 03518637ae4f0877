import { ensureBuilt } from './steps/build.mjs';
import { ensurePackages } from './steps/install.mjs';

ensurePackages();
await ensureBuilt();
