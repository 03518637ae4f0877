import { preloadModels } from '@/lib/chat/providers/language-model';
import { VERSION } from '@/lib/platform/package';
import { readSettings } from '@/lib/platform/settings';
import { startConsole } from './next-console';
import { serve } from './serve';
import { onStopSignal } from './signals';

/** Serves until a signal comes. */
export async function start(): Promise<void> {
  const settings = readSettings(process.env);
  const { runtime, publicUrl, setupUrl, close } = await serve({ settings, startConsole });

  onStopSignal(() => {
    runtime.log.info('Stopping once running calls have finished');
    void close({ linger: true }).then(() => process.exit(0));
  });

  const invitation = setupUrl ? `\nOpen this one-time link to set it up:\n\n  ${setupUrl}\n` : '';
  process.stdout.write(
    `\nPatchbay ${VERSION} is ready at ${publicUrl}\nData: ${settings.PATCHBAY_DATA_DIR}\n${invitation}\n`,
  );
  if ((await runtime.db.model.count()) > 0) await preloadModels();
}
