import { hash, timingSafeEqual } from 'node:crypto';
import { INSTANCE, transact } from '@/lib/platform/database/transact';
import { PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { storedFormOf } from '../api-keys/key-holders';
import { recordAuditEvent } from '../audit/record';
import type { Runtime } from '../runtime';
import { hashPassword } from './passwords';
import type { SetupInput } from './schemas';

const CLAIM = 'claimedAt';
const alreadySetUp = (): PatchbayError =>
  new PatchbayError('CONFLICT', 'This instance is already set up. Sign in instead.');

export async function isClaimed({ db }: Runtime): Promise<boolean> {
  return (await db.instanceValue.findUnique({ where: { key: CLAIM } })) !== null;
}

export async function setupState(
  runtime: Runtime,
  token: string | undefined,
): Promise<'open' | 'wrong_token' | 'done'> {
  if (await isClaimed(runtime)) return 'done';
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
  return timingSafeEqual(digest(token?.trim() ?? ''), digest(runtime.setupToken)) ? 'open' : 'wrong_token';
}

export async function completeSetup(runtime: Runtime, input: SetupInput): Promise<void> {
  const state = await setupState(runtime, input.token);
  if (state === 'done') throw alreadySetUp();
  if (state === 'wrong_token') {
    throw new PatchbayError(
      'FORBIDDEN',
      'This setup link is not valid. Open the one that Patchbay printed when it last started.',
    );
  }
  if (!(await claim(runtime, input))) throw alreadySetUp();
}

/** The `PATCHBAY_ADMIN_*` settings claim an empty database, and are ignored after that. */
export async function setUpFromSettings(runtime: Runtime): Promise<void> {
  const {
    PATCHBAY_ADMIN_EMAIL: email,
    PATCHBAY_ADMIN_PASSWORD: password,
    PATCHBAY_ADMIN_API_KEY: apiKey,
  } = runtime.settings;
  if (!email || !password || (await isClaimed(runtime))) return;
  await claim(runtime, { name: 'Admin', organizationName: 'My organization', email, password }, apiKey);
}

/** False when another request, or another replica as it started, was first. */
async function claim({ db }: Runtime, input: Omit<SetupInput, 'token'>, apiKey?: string): Promise<boolean> {
  const { name, email } = input;
  const passwordHash = await hashPassword(input.password);
  const organizationId = newId('org');
  const userId = newId('user');
  return transact(db, [INSTANCE], async (tx) => {
    if (await tx.instanceValue.findUnique({ where: { key: CLAIM } })) return false;
    await tx.instanceValue.create({ data: { key: CLAIM, value: new Date().toISOString() } });
    await tx.organization.create({ data: { id: organizationId, name: input.organizationName } });
    await tx.user.create({ data: { id: userId, name, email, passwordHash, isOperator: true } });
    await tx.member.create({ data: { id: newId('member'), organizationId, userId, role: 'owner' } });
    if (apiKey) {
      const key = {
        id: newId('key'),
        name: 'PATCHBAY_ADMIN_API_KEY',
        role: 'owner',
        isOperator: true,
      } as const;
      await tx.apiKey.create({ data: { ...key, organizationId, ...storedFormOf(apiKey) } });
    }
    await recordAuditEvent(tx, { id: userId, name, organizationId }, 'organization.created', organizationId, {
      name: input.organizationName,
    });
    return true;
  });
}
