import type { Command } from 'commander';
import { readSettings } from '@/lib/platform/settings';
import { onStopSignal } from '../signals';
import type { BackupOptions } from './backup';
import type { Task } from './task';

const warn = (text: string): void => void process.stderr.write(`${text}\n`);

function step(text: string): void {
  if (process.stderr.isTTY) warn(`${text}…`);
}

/** The first signal lets the task clean up. A second one ends the process, which is as safe but may leave a draft. */
function interruption(): AbortSignal {
  const stopping = new AbortController();
  onStopSignal(() => {
    step('Stopping after this step');
    stopping.abort();
  });
  return stopping.signal;
}

async function perform(name: string, work: (task: Task) => Promise<string>): Promise<void> {
  const { runTask } = await import('./task');
  const surroundings = { settings: readSettings(process.env), signal: interruption(), warn, step };
  process.stdout.write(`${await runTask(name, surroundings, work)}\n`);
}

export function addOperatorCommands(program: Command): void {
  program
    .command('backup')
    .description('write all data and uploads to one encrypted file; the server may keep running')
    .argument('<file>', 'must not exist yet')
    .option('--no-key-file', 'do not copy patchbay.key to <file>.key, because you hold a copy elsewhere')
    .option('--skip-missing-uploads', 'go on without uploads that the storage has lost')
    .action((file: string, options: BackupOptions) =>
      perform('The backup', async (task) => (await import('./backup')).backUp(task, file, options)),
    );
  program
    .command('restore')
    .description(
      'fill an empty SQLite or PostgreSQL database from a backup; it takes the secret of that backup',
    )
    .argument('<file>')
    .action((file: string) =>
      perform('The restore', async (task) => (await import('./restore')).restore(task, file)),
    );
  program
    .command('rotate-key')
    .description(
      'encrypt the stored secrets again, under a new key file or PATCHBAY_NEW_SECRET; stop the server first',
    )
    .action(() =>
      perform('The rotation', async (task) =>
        (await import('./rotate-key')).rotateKey(task, process.env['PATCHBAY_NEW_SECRET']),
      ),
    );
  program
    .command('reset-password')
    .description('give an account a new password, and sign it out everywhere')
    .argument('<email>')
    .action((email: string) =>
      perform('The reset', async (task) => (await import('./reset-password')).giveNewPassword(task, email)),
    );
}
