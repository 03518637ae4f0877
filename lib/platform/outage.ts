import { isPatchbayError, PatchbayError } from './errors';

export type Outage = 'unreachable' | 'full' | 'unwritable';
/** What became of the request that met an outage. */
export type Fate = 'not_sent' | 'ran' | 'unknown';

/** By SQLSTATE, SQLite's or the system's code, Prisma's kind, or the words of a driver that gives no code. */
const SIGNS: [Outage, RegExp][] = [
  ['full', /^(53100|ENOSPC|EDQUOT|SQLITE_FULL)$|^(SqliteError: )?database or disk is full/],
  ['unwritable', /^(25006|58030|EFBIG|EROFS)$|^SQLITE_(IOERR|READONLY)|^(SqliteError: )?disk I\/O error/],
  [
    'unreachable',
    /^(08...|57P0[123]|57014|25P03|53300|DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/,
  ],
  ['unreachable', /^(Connection terminated|Query read timeout|timeout exceeded when trying to connect)/],
  ['unreachable', /^Client .* is not queryable|Unable to start a transaction in the given time/],
  ['unreachable', /^(connect|read|write|getaddrinfo) E[A-Z_]+/],
];

const CAUSES: Record<Outage, string> = {
  unreachable: 'Patchbay cannot reach its database.',
  full: 'Patchbay cannot store anything, because the disk is full.',
  unwritable: 'Patchbay cannot write to its database, whose disk may be full or read-only.',
};

const FATES: Record<Fate, string> = {
  not_sent: 'Nothing was sent or changed. Try again later.',
  ran: 'The call ran, but its result could not be recorded. Check before repeating it.',
  unknown: 'The outcome is unknown: the call may have run. Check before repeating it.',
};

interface DriverError {
  code?: unknown;
  message?: unknown;
  cause?: { kind?: string; originalCode?: string };
  meta?: { driverAdapterError?: DriverError };
}

/** Nothing for any other failure, such as a broken constraint or a bug. */
export function outageOf(error: unknown): Outage | undefined {
  if (!(error instanceof Error) || isPatchbayError(error)) return undefined;
  const { code, message, cause } = (error as DriverError).meta?.driverAdapterError ?? (error as DriverError);
  const clues = [code, cause?.originalCode, cause?.kind, message].filter((clue) => typeof clue === 'string');
  return SIGNS.find(([, sign]) => clues.some((clue) => sign.test(clue)))?.[0];
}

export function outageError(outage: Outage, fate?: Fate): PatchbayError {
  return new PatchbayError(
    'STORAGE_UNAVAILABLE',
    fate ? `${CAUSES[outage]} ${FATES[fate]}` : CAUSES[outage],
    {
      cause: outage,
      ...(fate && { outcome: fate }),
    },
  );
}

/** An outage in words that are fit to show. Any other error stays as it is. */
export function explainOutage(error: unknown, fate?: Fate): unknown {
  const outage = outageOf(error);
  return outage ? outageError(outage, fate) : error;
}

/** For the `catch` of work that comes before anything is sent or changed. */
export function beforeSending(error: unknown): never {
  throw explainOutage(error, 'not_sent');
}
