import { resetPassword } from '@/lib/features/members/passwords';
import { openStore } from '@/lib/platform/database/open';
import { openInstalled } from '@/lib/platform/database/operator/open';
import { latestMigration } from '@/lib/platform/database/operator/schema';
import { StartError } from '@/lib/platform/start-error';
import type { Task } from './task';

export async function giveNewPassword(task: Task, email: string): Promise<string> {
  const { settings } = task;
  const found = await openInstalled(settings, 'read');
  await found.close();
  // Opening the store migrates it, which must not happen under an older server.
  if (found.migration !== latestMigration())
    throw new StartError(
      `${found.name} is from an older release. Start this one on it first, to upgrade it.`,
    );

  const { db, close } = await openStore(settings);
  task.atEnd(close);
  const password = await resetPassword(db, email);
  if (!password) throw new StartError(`${found.name} has no account with the email ${email}.`);
  return `The new password is:\n\n  ${password}\n\nChange it under Settings after signing in.`;
}
