import Sqlite from 'better-sqlite3';
import { packagePath } from '../../package';
import { StartError } from '../../start-error';
import { missingMigrations, type Migration } from '../migrations';

/** Applies each missing migration in a transaction of its own. */
export function migrate(
  databaseFile: string,
  directory: string = packagePath('prisma/migrations/sqlite'),
): void {
  const sqlite = new Sqlite(databaseFile);
  try {
    // Rebuilding a table drops it, which would cascade. Inside a transaction this pragma does nothing.
    sqlite.exec('PRAGMA foreign_keys = OFF; CREATE TABLE IF NOT EXISTS _migrations (name TEXT PRIMARY KEY)');
    const applied = sqlite.prepare<[], string>('SELECT name FROM _migrations').pluck().all();
    const apply = sqlite.transaction(({ name, sql }: Migration) => {
      sqlite.exec(sql);
      if (sqlite.prepare('PRAGMA foreign_key_check').get()) throw new Error(`${name} breaks a foreign key.`);
      sqlite.prepare('INSERT INTO _migrations (name) VALUES (?)').run(name);
    });
    for (const migration of missingMigrations(directory, applied, databaseFile)) apply.immediate(migration);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    throw new StartError(`${databaseFile} cannot be opened or migrated: ${error.message}.`);
  } finally {
    sqlite.close();
  }
}
