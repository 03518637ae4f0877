import type { Readable } from 'node:stream';

/** A whole file on the local disk, not yet stored. */
export interface Spooled {
  path: string;
  sizeBytes: number;
  sha256: string;
}

/** Where bytes are kept. A key is an id of Patchbay's own making, never a user's text. */
export interface Storage {
  /** Once this resolves, the file survives a crash. It may move the spooled file away. */
  put: (key: string, file: Spooled) => Promise<void>;
  /** Null when there is no such key. */
  open: (key: string) => Promise<Readable | null>;
  /** A key that is not there is no error. */
  remove: (key: string) => Promise<void>;
}
