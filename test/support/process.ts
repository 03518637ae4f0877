import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../bin/patchbay.mjs', import.meta.url));
/** The checkout's command, or an installed package's. */
export const COMMAND = process.env.TEST_PATCHBAY_COMMAND
  ? [process.env.TEST_PATCHBAY_COMMAND]
  : [process.execPath, BIN];

/** Runs the real command, with no setting but the ones given. */
export function spawnPatchbay(environment: Record<string, string>, args: string[] = [], command = COMMAND) {
  const inherited = { PATH: process.env.PATH, HOME: process.env.HOME };
  const child = spawn(command[0]!, [...command.slice(1), ...args], {
    env: { ...inherited, PORT: '0', ...environment } as any,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close').then(([code]) => code as number | null);
  return { child, exited, output: () => output };
}

export async function startPatchbay(environment: Record<string, string>, command = COMMAND) {
  const running = spawnPatchbay(environment, [], command);
  const url = await new Promise<string>((resolve, reject) => {
    running.child.stdout.on('data', () => {
      const address = /ready at (\S+)\nData: .*\n/.exec(running.output())?.[1];
      if (address) resolve(address);
    });
    void running.exited.then(() => reject(new Error(`Patchbay did not start:\n${running.output()}`)));
  });
  return {
    ...running,
    url,
    setupUrl: /\S+\/setup\?token=\S+/.exec(running.output())?.[0],
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      running.child.kill(signal);
      return running.exited;
    },
  };
}
