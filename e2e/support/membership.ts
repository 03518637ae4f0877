import { runSql } from '../../test/support/stored';

/** No operation demotes the only owner, so this writes to the instance's database. */
export function changeRole(dataDirectory: string, role: 'admin' | 'tester' | 'member') {
  return runSql(dataDirectory, `UPDATE "Member" SET role = '${role}'`);
}
