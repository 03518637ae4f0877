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

/** @type {(sqlite: import('better-sqlite3').Database, table: string, count: number, rowAt: (serial: number) => object) => void} */
export function insertInto(sqlite, table, count, rowAt) {
  let insert;
  for (let serial = 0; serial < count; serial++) {
    const row = rowAt(serial);
    insert ??= sqlite.prepare(
      `INSERT INTO "${table}" (${Object.keys(row).join()}) VALUES (${Object.keys(row).fill('?').join()})`,
    );
    insert.run(Object.values(row));
  }
}
