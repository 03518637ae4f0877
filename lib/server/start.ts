import { preloadModels } from '@/lib/chat/providers/language-model';
import { VERSION } from '@/lib/platform/package';
import { readSettings } from '@/lib/platform/settings';
import { startConsole } from './next-console';
import { serve } from './serve';

/** npm passes on a Ctrl-C that the terminal has already delivered, so a quick second signal is the same one. */
const SAME_SIGNAL_MS = 1000;

/** Serves until a signal comes. */
export async function start(): Promise<void> {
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
  process.stdout.write(
    `\nPatchbay ${VERSION} is ready at ${publicUrl}\nData: ${settings.PATCHBAY_DATA_DIR}\n${invitation}\n`,
  );
  if ((await runtime.db.model.count()) > 0) await preloadModels();
}
