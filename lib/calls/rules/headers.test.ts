import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grantHolder, mustConnect, planHeaders } from './headers';

const plan = (authSubject: any, more: object) =>
  planHeaders({ authSubject, templates: {}, values: {}, credential: null, hasGrant: false, ...more });
const sentIn = (headers: ReturnType<typeof plan>) => headers.filter(({ state }) => state === 'sent');

const STRONGEST_FIRST = {
  shared: ['credential', 'tool', 'grant'],
  contact: ['grant', 'credential', 'tool'],
  member: ['grant', 'tool'],
};

test('exactly one Authorization is sent, by the order of the mode, whatever its letter case', () => {
  const spelling = fc.mixedCase(fc.constant('authorization'));
  const present = fc.record({
    tool: fc.option(spelling),
    credential: fc.option(spelling),
    grant: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.constantFrom('shared', 'contact', 'member'), present, (authSubject, has: any) => {
      const headers = plan(authSubject, {
        templates: has.tool ? { [has.tool]: 'a' } : {},
        credential: has.credential && { [has.credential]: 'b' },
        hasGrant: has.grant,
      });
      const expected = STRONGEST_FIRST[authSubject].filter((source) => has[source]).slice(0, 1);
      expect(sentIn(headers).map(({ source }) => source)).toEqual(expected);
    }),
  );
});

test('a header that is left out overrides nothing, and a credential is not substituted', () => {
  const headers = plan('shared', {
    hasGrant: true,
    templates: { authorization: 'Bearer {{source_id}}' },
    credential: { 'X-Literal': '{{conversation_id}}' },
    values: { conversation_id: 'conv_1' },
  });
  expect(sentIn(headers).map(({ name, value }) => [name, value])).toEqual([
    ['X-Conversation-Id', 'conv_1'],
    ['Authorization', ''],
    ['X-Literal', '{{conversation_id}}'],
  ]);
});

test('what is shown holds the variables and none of the text around them', () => {
  const [header] = plan('shared', {
    templates: { 'X-User': 'key-123:{{source_id}}' },
    values: { source_id: 'u7' },
  });
  expect(header).toMatchObject({ value: 'key-123:u7', shown: '••••u7' });
});

test.each([
  [{ templates: { 'X-Key': 'shared' } }, true],
  [{ templates: { 'X-Name': '{{contact_name}}' } }, true],
  [{ templates: { 'X-User': '{{source_id}}/{{inbox_id}}' } }, true],
  [{ templates: { 'X-User': '{{source_id}}' } }, false],
  [{ templates: { 'X-User': 'id={{contact_id}}' } }, false],
  [{ credential: { 'X-Key': 'own' } }, false],
  [{ hasGrant: true }, false],
])('a contact with %j must connect: %s', (sources, expected) => {
  const values = { contact_id: 'c', source_id: 's', contact_name: 'n' };
  expect(mustConnect('contact', plan('contact', { values, ...sources }))).toBe(expected);
});

test('a personal tool is only for its own kind of person', () => {
  const askers = [
    {},
    { memberId: 'm' },
    { contact: { id: 'c', sourceId: null, name: '' } },
    { contact: { id: 'c', sourceId: 's', name: '' } },
  ];
  const holders = (subject: any) => askers.map((asker) => grantHolder(subject, 'org', asker));
  expect(holders('shared')).toEqual(['org', 'org', 'org', 'org']);
  expect(holders('contact')).toEqual([null, null, null, 'c']);
  expect(holders('member')).toEqual([null, 'm', null, null]);
});
