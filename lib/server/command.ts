import { Command } from 'commander';
import { preloadModels } from '@/lib/chat/providers/language-model';
import type { DoctorOptions } from '@/lib/doctor/command';
import { isPatchbayError, messageOf } from '@/lib/platform/errors';
import { VERSION } from '@/lib/platform/package';
import { readSettings } from '@/lib/platform/settings';
import { StartError } from '@/lib/platform/start-error';
import { startConsole } from './next-console';
import { addOperatorCommands } from './operator/commands';
import { serve } from './serve';

/** npm passes on a Ctrl-C that the terminal has already delivered, so a quick second signal is the same one. */
const SAME_SIGNAL_MS = 1000;
const WIDEST = 100;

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
    void close({ linger: true }).then(() => process.exit(0));
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);

  const invitation = setupUrl ? `\nOpen this one-time link to set it up:\n\n  ${setupUrl}\n` : '';
  print(`\nPatchbay ${VERSION} is ready at ${publicUrl}\nData: ${settings.PATCHBAY_DATA_DIR}\n${invitation}`);
  if ((await runtime.db.model.count()) > 0) await preloadModels();
}

async function examineServer(url: string, options: DoctorOptions, command: Command): Promise<void> {
  const { runDoctor } = await import('@/lib/doctor/command');
  const { stdout } = process;
  const screen = {
    columns: Math.min(stdout.columns || WIDEST, WIDEST),
    hasColours: stdout.isTTY && stdout.hasColors(),
  };
  try {
    const { ok, output } = await runDoctor(url, options, process.env, screen);
    print(output);
    process.exitCode = ok ? 0 : 1;
  } catch (error) {
    if (!isPatchbayError(error) && !(error instanceof StartError)) throw error;
    command.error(messageOf(error));
  }
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export async function run(argv: string[]): Promise<void> {
  const program = new Command('patchbay')
    .description(
      'Connects remote MCP servers to AI agents. With no command, it serves the console and the API.',
    )
    .version(VERSION)
    .action(start);
  addOperatorCommands(program);
  program
    .command('doctor')
    .description('find out why an MCP server or its card does not work; exits with 1 on a failure')
    .argument('<url>', "the server's MCP endpoint")
    .option('-H, --header <header>', 'send "Name: value" with each request; may be repeated', collect)
    .option('--call <name>', 'really call this server tool, and check its result')
    .option('--arguments <json>', 'the arguments of that call, as a JSON object')
    .option('--allow-origin <origin>', 'assume that cards may load from it; may be repeated', collect)
    .option('--client-id <id>', 'assume that this OAuth client is registered')
    .option('--timeout <seconds>', 'how long to wait for each answer (default: 30)')
    .option('--json', 'print the report as JSON')
    // A script must be able to tell a wrong command line from a failing server.
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .action(examineServer);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    program.error(error.message);
  }
}
