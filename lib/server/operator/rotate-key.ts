import { dataFiles } from '@/lib/platform/data-directory';
import { openInstalled } from '@/lib/platform/database/operator/open';
import { reseal } from '@/lib/platform/database/operator/reseal';
import { asideFile, newSecret, promoteSecret, stageSecret } from '@/lib/platform/key-files';
import { Keyring } from '@/lib/platform/keyring';
import { requireSecret } from '@/lib/platform/root-secret';
import { StartError } from '@/lib/platform/start-error';
import { counted } from './tally';
import { lockOutServer, type Task } from './task';

const CONSEQUENCES = `
These no longer work:
  - console sessions: everyone signs in again
  - widget tokens: contacts need new ones, and anonymous visitors lose their conversations
  - signed links to files, and OAuth links and codes that are not yet confirmed
  - gateway sessions and open questions: MCP clients connect again
API keys, passwords, invitations, credentials and grants go on working.
Earlier backups open only with the old secret. Make a new backup now.`;

function nextSecret({ settings }: Task, given: string | undefined): string {
  // Were it made here and printed, a crash could leave the data under a secret that nobody has.
  if (!given && settings.PATCHBAY_SECRET) {
    throw new StartError(
      'Set PATCHBAY_NEW_SECRET to the secret that is to replace PATCHBAY_SECRET, and store it safely first. ' +
        '`openssl rand -base64 32` makes one.',
    );
  }
  if (given && given.length < 32)
    throw new StartError('PATCHBAY_NEW_SECRET must have at least 32 characters.');
  if (given && given === settings.PATCHBAY_SECRET)
    throw new StartError('PATCHBAY_NEW_SECRET is the same as PATCHBAY_SECRET.');
  return given || newSecret();
}

/** One transaction, so the data is all under the old secret or all under the new. */
export async function rotateKey(task: Task, given: string | undefined): Promise<string> {
  const { settings } = task;
  const secret = nextSecret(task, given?.trim());
  const to = new Keyring(secret);
  // Locking would make a file, so a wrong directory is found out first.
  await (await openInstalled(settings, 'read')).close();
  lockOutServer(task);
  const database = await openInstalled(settings, 'write');
  task.atEnd(database.close);

  const keyFile = dataFiles(settings.PATCHBAY_DATA_DIR).secret;
  const hasKeyFile = !settings.PATCHBAY_SECRET;
  const next = hasKeyFile
    ? `The new secret is in ${keyFile}.`
    : 'Start Patchbay with the new secret as its PATCHBAY_SECRET.';
  if (database.keyId === to.keyId) return `The data is already under PATCHBAY_NEW_SECRET. ${next}`;

  const from = new Keyring(requireSecret(database.keyId, settings.PATCHBAY_SECRET, keyFile));
  const count = await reseal(database, { from, to });
  task.signal.throwIfAborted();
  if (hasKeyFile) await stageSecret(keyFile, secret);
  await database.commit();
  if (hasKeyFile) await promoteSecret(keyFile, to.keyId);

  const old = hasKeyFile ? ` The old one is in ${asideFile(keyFile, from.keyId)}.` : '';
  return `Encrypted ${counted(count, 'value')} again, under key ${to.keyId}.\n${next}${old}\n${CONSEQUENCES}`;
}
