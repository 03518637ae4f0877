// Prints the tables of docs/performance.md. Name parts to run only those: npm run bench -- gateway chat
import { cpus } from 'node:os';
import { startUpstream } from './support/processes.mjs';

const PARTS = {
  gateway: () => import('./gateway.mjs'),
  'other-loads': () => import('./other-loads.mjs'),
  postgres: () => import('./postgres.mjs'),
  monitoring: () => import('./monitoring.mjs'),
  chat: () => import('./chat.mjs'),
  'long-chat': () => import('./long-chat.mjs'),
  console: () => import('./console.mjs'),
  'console-postgres': () => import('./console-postgres.mjs'),
  'console-picker': () => import('./console-picker.mjs'),
  backup: () => import('./backup.mjs'),
  'backup-postgres': () => import('./backup-postgres.mjs'),
  memory: () => import('./memory.mjs'),
};

process.setMaxListeners(0);
const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

// Exiting is what ends the processes that were started.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
console.log(`Node.js ${process.versions.node} on ${cpus().length} cores of ${cpus()[0]?.model}`);
const upstream = await startUpstream();
for (const [name, load] of Object.entries(PARTS)) {
  if (chosen.length === 0 || chosen.includes(name)) await (await load()).run(upstream);
}
process.exit(0);
