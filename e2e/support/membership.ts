import { join } from 'node:path';
import Database from 'better-sqlite3';

// No operation changes a role or adds an organization, so these write to the instance's database.
function write(dataDirectory: string, statements: string) {
  new Database(join(dataDirectory, 'patchbay.db')).exec(statements).close();
}

export function changeRole(dataDirectory: string, role: 'admin' | 'tester' | 'member') {
  write(dataDirectory, `UPDATE Member SET role = '${role}'`);
}

export function joinSecondOrganization(dataDirectory: string) {
  write(
    dataDirectory,
    `INSERT INTO Organization (id, name, createdAt) SELECT 'org_second', 'Second organization', createdAt FROM Organization;
     INSERT INTO Member (id, organizationId, userId, role, createdAt)
       SELECT 'member_second', 'org_second', userId, 'admin', createdAt FROM Member`,
  );
}
