import { Command } from 'commander';
import type { DoctorOptions } from '@/lib/doctor/command';
import { isPatchbayError, messageOf } from '@/lib/platform/errors';
import { VERSION } from '@/lib/platform/package';
import { StartError } from '@/lib/platform/start-error';
import { addOperatorCommands } from './operator/commands';

const WIDEST = 100;

async function examineServer(url: string, options: DoctorOptions, command: Command): Promise<void> {
  const { runDoctor } = await import('@/lib/doctor/command');
  const { stdout } = process;
  const screen = {
    columns: Math.min(stdout.columns || WIDEST, WIDEST),
    hasColours: stdout.isTTY && stdout.hasColors(),
  };
  try {
    const { ok, output } = await runDoctor(url, options, process.env, screen);
    stdout.write(`${output}\n`);
    process.exitCode = ok ? 0 : 1;
  } catch (error) {
    if (!isPatchbayError(error) && !(error instanceof StartError)) throw error;
    command.error(messageOf(error));
  }
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Each command loads its own code when it is run, so that none waits for the others'. */
export async function run(argv: string[]): Promise<void> {
  const program = new Command('patchbay')
    .description(
      'Connects remote MCP servers to AI agents. With no command, it serves the console and the API.',
    )
    .version(VERSION)
    .action(async () => (await import('./start')).start());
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
