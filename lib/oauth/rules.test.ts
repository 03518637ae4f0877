import fc from 'fast-check';
import { expect, test } from 'vitest';
import { authorizationLink } from './authorization';
import { basicCredentials } from './client';
import { chooseScope } from './scope';
import { refreshDueAt, tokensIn } from './tokens';

const names = fc.array(fc.stringMatching(/^[a-z]{1,3}$/));

test("the provider's whole list is asked for only when nothing narrower is named", () => {
  fc.assert(
    fc.property(names, names, names, names, (registry, challenge, resource, authorizationServer) => {
      const narrowest =
        [registry, challenge, resource, authorizationServer].find((offer) => offer.length > 0) ?? [];
      expect(chooseScope({ registry, challenge, resource, authorizationServer }).names).toEqual([
        ...new Set(narrowest),
      ]);
    }),
  );
});

test('a refresh is due in the second half of a life, at most a minute before its end', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 1e9 }), (issuedAt, life) => {
      const left =
        issuedAt +
        life -
        refreshDueAt({
          accessToken: 'a',
          refreshToken: 'r',
          issuedAt,
          expiresAt: issuedAt + life,
          scope: null,
        });
      expect(left).toBe(Math.min(60_000, life / 2));
    }),
  );
});

test('whatever a token reply holds, a token fits a header and a lifetime fits a date', () => {
  const field = fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' }), fc.string(), fc.double());
  fc.assert(
    fc.property(fc.record({ access_token: field, expires_in: field, refresh_token: field }), (body) => {
      const tokens = tokensIn({ status: 200, body }, 0);
      fc.pre(tokens !== undefined);
      expect(new Headers({ token: tokens.accessToken }).get('token')).toBe(tokens.accessToken);
      expect(tokens.accessToken).not.toBe('');
      expect(new Date(tokens.expiresAt ?? 0).getTime()).not.toBeNaN();
    }),
  );
});

test('Basic credentials decode to the id and the secret', () => {
  const text = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(text, text, (id, secret) => {
      const formDecoded = atob(basicCredentials(id, secret))
        .split(':')
        .map((part) => decodeURIComponent(part.replaceAll('+', ' ')));
      expect(formDecoded).toEqual([id, secret]);
    }),
  );
});

test("neither extra parameters nor the endpoint's own query replace what protects the request", async () => {
  const guarded = [
    'state',
    'redirect_uri',
    'client_id',
    'code_challenge',
    'code_challenge_method',
    'response_type',
  ];
  const forged = fc.dictionary(fc.oneof(fc.constantFrom(...guarded), fc.string()), fc.constant('forged'));
  await fc.assert(
    fc.asyncProperty(forged, forged, async (extraParameters, query) => {
      const endpoint = `https://login.example/authorize?${new URLSearchParams(query)}`;
      const { url } = await authorizationLink({
        endpoint,
        clientId: 'c',
        redirectUri: 'r',
        resource: null,
        scope: [],
        extraParameters,
      });
      const sent = guarded.flatMap((name) => new URL(url).searchParams.getAll(name));
      expect(sent).toHaveLength(guarded.length);
      expect(sent).not.toContain('forged');
    }),
  );
});
