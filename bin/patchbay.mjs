#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Patchbay needs Node.js 20.19 or newer. This is ${process.versions.node}.`);
  process.exit(1);
}

// A checkout installs and builds what it lacks. The published package comes built, without these steps.
const checkoutSteps = new URL('../scripts/steps/ready.mjs', import.meta.url);
if (existsSync(checkoutSteps)) await (await import('../scripts/steps/ready.mjs')).ensureReady();

// A log line that cannot be written, as on a full disk, is lost. Unheard, the error would end the process.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

// On a machine with much memory, V8 lets the heap reach four times its live size before it collects.
setFlagsFromString('--heap-growing-percent=90');
// Optimizing Prisma's WebAssembly takes 70 MB that are never given back, and its query plans are cached anyway.
setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
/** @type {typeof import('../lib/server/command')} */
const { run } = await import(new URL('../dist/command.mjs', import.meta.url).href);
await run(process.argv);
