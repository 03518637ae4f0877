import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startOAuthServer } from './support/oauth-server';
import { closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance();
const CONTACTS = 200;
const CALLS = 10_000;
const CLIENTS = 24;

interface Person {
  name: string;
  contactId: string;
  /** Rises with each replaced credential, once that has been acknowledged. */
  generation: number;
  isReplacing: boolean;
  running: number;
  /** Its token has expired, and not every call that could have met the old one has ended. */
  isRecovering: boolean;
  expiries: number;
}

test('200 contacts make 10,000 interleaved calls while credentials are replaced and tokens expire', async () => {
  const { api } = instance;
  const server = closedAfterTest(
    await startOAuthServer([{ name: 'get_owner', run: (_args, extra) => server.userOf(extra) }]),
  );
  const tool = await api.create('/tools', {
    displayName: 'Accounts',
    mcpUrl: server.url,
    authSubject: 'contact',
  });
  const setCredential = (name: string, generation: number) =>
    api.create('/setup-contact-credentials', {
      sourceId: name,
      mcpCredentials: [{ toolId: tool.id, headers: { 'X-Credential': `${name}/${generation}` } }],
    });

  const people: Person[] = [];
  for (let index = 0; index < CONTACTS; index++) {
    const name = `contact-${index}`;
    const { contactId } = await setCredential(name, 0);
    await server.connect(api, tool.id, name, contactId);
    people.push({
      name,
      contactId,
      generation: 0,
      isReplacing: false,
      running: 0,
      isRecovering: false,
      expiries: 0,
    });
  }

  async function call(person: Person) {
    const { name, contactId, generation } = person;
    const { status, body } = await api.post(`/tools/${tool.id}/call`, {
      name: 'get_owner',
      arguments: { name, generation },
      contactId,
    });
    expect([status, body.modelText ?? body.message]).toEqual([200, name]);
  }

  async function replaceCredential(person: Person) {
    person.isReplacing = true;
    await setCredential(person.name, person.generation + 1);
    person.generation++;
    person.isReplacing = false;
  }

  // Each burst is five calls at once for one contact, so that several of them meet the same expired token.
  const burst = fc.record({
    who: fc.nat(CONTACTS - 1),
    event: fc.constantFrom('none', 'none', 'expire', 'replace'),
  });
  const bursts = fc.sample(fc.noBias(burst), CALLS / 5).values();
  async function client() {
    for (const { who, event } of bursts) {
      const person = people[who]!;
      if (event === 'expire' && !person.isRecovering) {
        server.expireTokens(person.name);
        person.isRecovering = true;
        person.expiries++;
      }
      person.running++;
      const replacing = event === 'replace' && !person.isReplacing ? [replaceCredential(person)] : [];
      await Promise.all([...replacing, ...Array.from({ length: 5 }, () => call(person))]);
      if (--person.running === 0) person.isRecovering = false;
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));

  const faults: string[] = [];
  const credentialBySession = new Map<unknown, string>();
  for (const { headers, message } of server.mcp.requests.filter((request) => request.headers.authorization)) {
    const tokenOwner = server.authority.accessTokens.get(
      headers.authorization!.slice('Bearer '.length),
    )?.user;
    const credential = String(headers['x-credential']);
    const [credentialOwner, generation] = credential.split('/');
    const session = headers['mcp-session-id'];
    const asked = message?.method === 'tools/call' ? message.params.arguments : undefined;
    if (tokenOwner !== credentialOwner) faults.push(`the token of ${tokenOwner} came with ${credential}`);
    if (session && (credentialBySession.get(session) ?? credential) !== credential)
      faults.push(`${credential} shared a session`);
    if (asked && asked.name !== tokenOwner)
      faults.push(`the call of ${asked.name} had the token of ${tokenOwner}`);
    if (asked && Number(generation) < asked.generation)
      faults.push(`${credential} was sent after it was replaced`);
    credentialBySession.set(session, credential);
  }
  expect(faults).toEqual([]);

  const total = (count: (person: Person) => number) => people.reduce((sum, person) => sum + count(person), 0);
  expect(
    Math.min(
      total(({ expiries }) => expiries),
      total(({ generation }) => generation),
    ),
  ).toBeGreaterThan(300);
  expect(server.counts).toMatchObject({ refreshes: total(({ expiries }) => expiries), refusedRefreshes: 0 });
  const tokensOf = ({ name }: Person) =>
    [...server.authority.accessTokens.values()].filter(({ user }) => user === name).length;
  expect(people.map(tokensOf)).toEqual(people.map(({ expiries }) => expiries + 1));
  expect((await api.get('/executions?status=ok')).body.count).toBe(CALLS);
}, 600_000);
