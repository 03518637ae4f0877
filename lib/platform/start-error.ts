/** A reason not to start that the operator can fix. The command prints it without a stack trace. */
export class StartError extends Error {
  override readonly name = 'StartError';
}

export function wrongSecret(source: string): StartError {
  return new StartError(
    `${source} is not the secret that this database was encrypted with. ` +
      'Use the original PATCHBAY_SECRET, or the new one after rotate-key. Nothing was changed.',
  );
}
