import { ensureBuilt } from './build.mjs';
import { ensureInstalled } from './install.mjs';

export async function ensureReady() {
  ensureInstalled();
  await ensureBuilt();
}
