import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sandboxPath, signedPolicyIn } from './sandbox-path';

const CLOSED = { origins: [], ancestors: [] };
const queryOf = (path: string) => new URL(path, 'http://localhost').searchParams;
const origins = fc.array(fc.domain().map((domain) => `https://${domain}`));
const policies = fc.record({ origins, ancestors: origins });

test('a path gives back its policy, to this instance alone', () => {
  fc.assert(
    fc.property(policies, (policy) => {
      const query = queryOf(sandboxPath('secret', policy));
      expect(signedPolicyIn('secret', query)).toEqual(policy);
      expect(signedPolicyIn('another secret', query)).toEqual(CLOSED);
    }),
  );
});

test('a changed path allows nothing', () => {
  const fields = fc.constantFrom('origins', 'ancestors', 'signature');
  fc.assert(
    fc.property(policies, fields, fc.domain(), (policy, field, more) => {
      const query = queryOf(sandboxPath('secret', policy));
      query.set(field, `${query.get(field) ?? ''} https://${more}`);
      expect(signedPolicyIn('secret', query)).toEqual(CLOSED);
    }),
  );
});

test('a site that may frame a card does not become one that the card may reach', () => {
  const query = queryOf(sandboxPath('secret', { origins: [], ancestors: ['https://shop.example'] }));
  query.set('origins', 'https://shop.example');
  query.set('ancestors', '');
  expect(signedPolicyIn('secret', query)).toEqual(CLOSED);
});
