export const DAY_MS = 24 * 3_600_000;

let state = 1;
/** The same numbers in every run: the minimal standard generator of Park and Miller. */
export const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;

/** @type {(count: number) => number} A number below `count`. Low ones come far more often, as favourites do. */
export const skewed = (count) => Math.floor(count * random() ** 3);

/** @type {(prefix: string, serial: number) => string} As long as a real id, and in the same order. */
export const idOf = (prefix, serial) => `${prefix}_${serial.toString(36).padStart(11, '0')}seededforbench`;

/** @type {(time: number) => string} As Prisma spells a time. */
export const stored = (time) => new Date(time).toISOString().replace('Z', '+00:00');

const BATCH_ROWS = 1000;

/** @type {(store: import('./seed-store.mjs').Store, table: string, count: number, rowAt: (serial: number) => object) => Promise<void>} */
export async function insertInto(store, table, count, rowAt) {
  for (let first = 0; first < count; first += BATCH_ROWS) {
    const length = Math.min(BATCH_ROWS, count - first);
    await store.insert(
      table,
      Array.from({ length }, (_, index) => rowAt(first + index)),
    );
  }
}
