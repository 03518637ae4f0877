import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inputOf, parameterProblem, valuesOf, type EntryValues } from './entry-values';

const typed = (values: Partial<EntryValues>) => inputOf({ ...valuesOf(), ...values });

describe('inputOf', () => {
  it.each([
    [{ oauthClientSecret: ' ' }, undefined],
    [{ oauthClientSecret: ' new\n' }, 'new'],
    [{ oauthClientSecret: 'new', dropsSecret: true }, null],
  ])('keeps, replaces or removes the secret for %j', (values, secret) => {
    expect(typed(values).oauthClientSecret).toBe(secret);
  });

  it('clears the OAuth fields for another type', () => {
    const values = {
      oauthClientId: 'a',
      oauthClientSecret: 'b',
      extraAuthorizeParams: 'c=d',
      omitResource: true,
    };
    expect(typed({ ...values, authType: 'none' })).toMatchObject({
      oauthClientId: '',
      oauthClientSecret: null,
      extraAuthorizeParams: {},
      omitResource: false,
    });
  });

  it('reads lists with stray spaces and any line ends', () => {
    const input = typed({
      extraAuthorizeParams: ' audience = https://a.example/?v=2 \r\n\r\nprompt=select_account consent',
      cspAllowedOrigins: ' https://a.example,\r\nhttps://b.example \n',
    });
    expect(input.extraAuthorizeParams).toEqual({
      audience: 'https://a.example/?v=2',
      prompt: 'select_account consent',
    });
    expect(input.cspAllowedOrigins).toEqual(['https://a.example', 'https://b.example']);
  });

  it('gives stored parameters back unchanged', () => {
    const value = fc.string().map((text) => text.trim());
    fc.assert(
      fc.property(fc.dictionary(fc.stringMatching(/^[\w.:-]{1,20}$/), value), (extraAuthorizeParams) => {
        const values = valuesOf({ extraAuthorizeParams });
        expect(parameterProblem(values.extraAuthorizeParams)).toBeUndefined();
        expect(inputOf(values).extraAuthorizeParams).toEqual(extraAuthorizeParams);
      }),
    );
  });
});

it.each([
  ['a=1\nprompt consent', { key: 'notAParameter', text: 'prompt consent' }],
  ['a=1\n a =2', { key: 'twice', text: 'a' }],
])('finds the problem in the parameters %j', (text, problem) => {
  expect(parameterProblem(text)).toEqual(problem);
});
