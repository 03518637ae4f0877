import { join } from 'node:path';
import Database from 'better-sqlite3';

/** No operation demotes the only owner, so this writes to the instance's database. */
export function changeRole(dataDirectory: string, role: 'admin' | 'tester' | 'member') {
  new Database(join(dataDirectory, 'patchbay.db')).exec(`UPDATE Member SET role = '${role}'`).close();
}
