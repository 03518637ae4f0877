import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sandboxPath, signedOriginsIn } from './sandbox-path';

const queryOf = (path: string) => new URL(path, 'http://localhost').searchParams;
const origins = fc.array(fc.domain().map((domain) => `https://${domain}`));

test('a path gives back its origins, to this instance alone', () => {
  fc.assert(
    fc.property(origins, (allowed) => {
      const query = queryOf(sandboxPath('secret', allowed));
      expect(signedOriginsIn('secret', query)).toEqual(allowed);
      expect(signedOriginsIn('another secret', query)).toEqual([]);
    }),
  );
});

test('a changed path allows nothing', () => {
  fc.assert(
    fc.property(origins, fc.constantFrom('origins', 'signature'), fc.domain(), (allowed, field, more) => {
      const query = queryOf(sandboxPath('secret', allowed));
      query.set(field, `${query.get(field) ?? ''} https://${more}`);
      expect(signedOriginsIn('secret', query)).toEqual([]);
    }),
  );
});
