/** npm passes on a Ctrl-C that the terminal has already delivered, so a quick second signal is the same one. */
const SAME_SIGNAL_MS = 1000;

/** Calls `stop` at the first SIGTERM or Ctrl-C. A second one ends the process at once. */
export function onStopSignal(stop: () => void): void {
  let stoppingSince: number | undefined;
  const heard = (): void => {
    if (stoppingSince && Date.now() - stoppingSince > SAME_SIGNAL_MS) process.exit(1);
    if (stoppingSince) return;
    stoppingSince = Date.now();
    stop();
  };
  process.on('SIGTERM', heard).on('SIGINT', heard);
}
