import { randomUUID } from 'node:crypto';
import type { Role } from '@/lib/features/members/roles';
import type { Instance } from '../support/instance';
import { ADMIN, restClient, type RestClient } from '../support/rest-client';

export const PASSWORD = 'another long password';
export const newEmail = () => `${randomUUID()}@example.com`;
export const tokenOf = ({ url }: { url: string }) => new URL(url).searchParams.get('token')!;

/** A browser that is signed in. Each `console()` is a request of its own. */
export function browserOf({ host }: Instance, sessionId: string) {
  return { sessionId, console: () => host.clientFor(sessionId) };
}

export async function signIn(
  instance: Instance,
  email = ADMIN.email,
  password = email === ADMIN.email ? ADMIN.password : PASSWORD,
) {
  return browserOf(instance, await instance.host.signIn({ email, password, headers: new Headers() }));
}

export async function accept(instance: Instance, invitation: { url: string }) {
  const email = await instance.host.joinAsNewAccount({
    token: tokenOf(invitation),
    name: 'Invited',
    password: PASSWORD,
  });
  return { email, ...(await signIn(instance, email)) };
}

export async function memberIdOf(api: RestClient, email: string): Promise<string> {
  return (await api.get(`/members?search=${email}`)).body.results[0].id;
}

export async function addMember(instance: Instance, api: RestClient, role: Role, email = newEmail()) {
  const person = await accept(instance, await api.create('/members', { email, role }));
  return { ...person, id: await memberIdOf(api, email) };
}

/** An organization that the operator is not in, with its one owner and an owner's key. */
export async function addTeam(instance: Instance, name = 'Team') {
  const { id, invitation } = await instance.api.create('/organizations', { name, ownerEmail: newEmail() });
  const owner = await accept(instance, invitation);
  const { key } = await owner.console().apiKeys.create({ name: 'Key', role: 'owner' });
  const api = restClient(instance.url, key);
  return { id: id as string, api, owner: { ...owner, id: await memberIdOf(api, owner.email) } };
}

export const trailOf = async (api: RestClient, query = '') =>
  (await api.get(`/audit-events?${query}`)).body.results as any[];
