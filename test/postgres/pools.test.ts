import { expect, onTestFinished, test } from 'vitest';
import { openPool } from '@/lib/platform/database/postgres/pools';

test("a pool's connections have their limits from the first query on", async () => {
  const pool = openPool(process.env.TEST_DATABASE_URL!, { name: 'test', connections: 1, statementMs: 7000 });
  onTestFinished(() => pool.end());
  const { rows } = await pool.query(`SELECT current_setting('statement_timeout') AS statement,
    current_setting('idle_in_transaction_session_timeout') AS idle, current_setting('jit') AS jit`);
  expect(rows).toEqual([{ statement: '7s', idle: '30s', jit: 'off' }]);
});
