// Serves with Next.js in development mode. Pages reload by themselves; a change on the server needs a restart.
import { bundleServer, generateDatabaseClient } from './steps/build.mjs';
import { ensureInstalled } from './steps/install.mjs';

ensureInstalled();
generateDatabaseClient();
await bundleServer();
Object.assign(process.env, { NODE_ENV: 'development', NEXT_TELEMETRY_DISABLED: '1' });
/** @type {typeof import('../lib/server/command')} */
const { run } = await import(new URL('../dist/command.mjs', import.meta.url).href);
await run(process.argv);
