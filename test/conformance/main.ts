// The client that the official conformance suite starts, once for each scenario. See scripts/conformance.mjs.
import { mkdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const AT_ONCE = 2;

/** The suite starts all scenarios together, and forty instances would starve each other into timeouts. */
async function waitForTurn() {
  for (let attempt = 0; ; attempt++) {
    const turn = join(import.meta.dirname, `turn-${attempt % AT_ONCE}`);
    try {
      mkdirSync(turn);
      return void process.once('exit', () => rmdirSync(turn));
    } catch (error: any) {
      if (error.code !== 'EEXIST') throw error;
      await setTimeout(100);
    }
  }
}

await waitForTurn();
const { play } = await import('./play');
process.stdout.write(
  `Played: ${await play({
    name: process.env['MCP_CONFORMANCE_SCENARIO']!,
    mcpUrl: process.argv[2]!,
    context: JSON.parse(process.env['MCP_CONFORMANCE_CONTEXT'] ?? '{}'),
  })}\n`,
);
