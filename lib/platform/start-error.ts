/** A reason not to start that the operator can fix. The command prints it without a stack trace. */
export class StartError extends Error {
  override readonly name = 'StartError';
}
