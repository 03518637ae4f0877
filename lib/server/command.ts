import { Command } from 'commander';
import { preloadModels } from '@/lib/chat/providers/language-model';
import { resetPassword } from '@/lib/features/members/passwords';
import { prepareDataDirectory } from '@/lib/platform/data-directory';
import { openDatabase } from '@/lib/platform/database/client';
import { VERSION } from '@/lib/platform/package';
import { readSettings } from '@/lib/platform/settings';
import { StartError } from '@/lib/platform/start-error';
import { startConsole } from './next-console';
import { serve } from './serve';

/** npm passes on a Ctrl-C that the terminal has already delivered, so a quick second signal is the same one. */
const SAME_SIGNAL_MS = 1000;

const print = (text: string): void => void process.stdout.write(`${text}\n`);

async function start(): Promise<void> {
  const settings = readSettings(process.env);
  const { runtime, publicUrl, setupUrl, close } = await serve({ settings, startConsole });

  let stoppingSince: number | undefined;
  const stop = (): void => {
    if (stoppingSince && Date.now() - stoppingSince > SAME_SIGNAL_MS) process.exit(1);
    if (stoppingSince) return;
    stoppingSince = Date.now();
    runtime.log.info('Stopping once running calls have finished');
    void close().then(() => process.exit(0));
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);

  const invitation = setupUrl ? `\nOpen this one-time link to set it up:\n\n  ${setupUrl}\n` : '';
  print(`\nPatchbay ${VERSION} is ready at ${publicUrl}\nData: ${settings.PATCHBAY_DATA_DIR}\n${invitation}`);
  if ((await runtime.db.model.count()) > 0) await preloadModels();
}

async function printNewPassword(email: string): Promise<void> {
  const { database } = prepareDataDirectory(readSettings(process.env).PATCHBAY_DATA_DIR);
  const db = openDatabase(database);
  const password = await resetPassword(db, email).finally(() => db.$disconnect());
  if (!password) throw new StartError(`${database} has no account with the email ${email}.`);
  print(`The new password is:\n\n  ${password}\n\nChange it under Settings after signing in.`);
}

export async function run(argv: string[]): Promise<void> {
  const program = new Command('patchbay')
    .description(
      'Connects remote MCP servers to AI agents. With no command, it serves the console and the API.',
    )
    .version(VERSION)
    .action(start);
  program
    .command('reset-password')
    .description('give an account a new password, and sign it out everywhere')
    .argument('<email>')
    .action(printNewPassword);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    program.error(error.message);
  }
}
