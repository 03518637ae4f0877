import { stripVTControlCharacters } from 'node:util';
import type { Logger } from 'pino';

const LEVELS = { error: 'error', warn: 'warn', info: 'debug', log: 'debug', debug: 'debug' } as const;

/**
 * Next.js and Auth.js print their failures as plain text, with whatever hangs on an error. This makes each one
 * a log line, of its words and its stack alone.
 */
export function sendConsoleToLog(log: Logger): void {
  for (const [method, level] of Object.entries(LEVELS)) {
    function write(...given: unknown[]): void {
      const words = given.filter((part) => typeof part === 'string' || typeof part === 'number').join(' ');
      const err = given.find((part) => part instanceof Error);
      log[level](
        { err },
        stripVTControlCharacters(words)
          .replace(/^\s*[⨯⚠]/, '')
          .trim() || 'A page failed',
      );
    }
    Object.assign(console, { [method]: write });
  }
}
