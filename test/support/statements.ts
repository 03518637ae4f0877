import Sqlite from 'better-sqlite3';
import { Client } from 'pg';
import { onTestFinished, vi } from 'vitest';

/** Watches both drivers until the test ends. `take` answers the queries of this thread since it was last called. */
export function watchStatements() {
  const scratch = new Sqlite(':memory:');
  const sqlite = vi.spyOn(Object.getPrototypeOf(scratch.prepare('SELECT 1')), 'all');
  scratch.close();
  const postgres = vi.spyOn(Client.prototype, 'query');
  onTestFinished(() => [sqlite, postgres].forEach((spy) => spy.mockRestore()));
  return {
    take(): string[] {
      const statements = [
        ...sqlite.mock.contexts.map((statement: any) => statement.source),
        ...postgres.mock.calls.map(([query]: any[]) => query.text ?? query),
      ];
      for (const spy of [sqlite, postgres]) spy.mockClear();
      return statements;
    },
  };
}
