import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ownUri, publicUri, withPublicUris } from '@/lib/gateway/card-uris';
import { parseBody } from '@/lib/gateway/messages';
import { RpcError } from '@/lib/gateway/rpc-error';

const parse = (value: unknown) => parseBody(Buffer.from(JSON.stringify(value)));
const text = fc.string({ unit: 'grapheme' });
const field = fc.oneof(text, fc.constantFrom('text', 'uri', 'say "text', 'ui://key'));
const jsonOf = (leaf: fc.Arbitrary<unknown>) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(field, tie('value'), { maxKeys: 4, noNullPrototype: true }),
    ),
  })).value;

describe('the message parser', () => {
  const params = fc.dictionary(field, jsonOf(fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null))), {
    noNullPrototype: true,
  });
  const id = fc.oneof(text, fc.integer());
  const message = fc.oneof(
    fc.record({ kind: fc.constant('request'), id, method: text, params }),
    fc.record({ kind: fc.constant('notification'), method: text, params }),
    fc.record({ kind: fc.constant('response'), id, result: params }),
  );
  const onWire = ({ kind: _kind, ...rest }: { kind: string }) => ({ jsonrpc: '2.0', ...rest });

  test('gives back every message, alone or in a batch', () => {
    fc.assert(
      fc.property(fc.array(message, { minLength: 1, maxLength: 4 }), (messages) => {
        expect(parse(messages.map(onWire))).toEqual(messages);
        expect(parse(onWire(messages[0]!))).toEqual(messages[0]);
      }),
    );
  });

  test('answers anything else with a well-formed message or a 400', () => {
    const anything = fc.jsonValue({ maxDepth: 2 });
    const nearMiss = fc.record(
      {
        jsonrpc: fc.constantFrom('2.0', 2),
        id: anything,
        method: fc.oneof(text, anything),
        params: anything,
      },
      { requiredKeys: ['jsonrpc'] },
    );
    const printed = fc
      .oneof(nearMiss, anything, message.map(onWire))
      .map((value) => Buffer.from(JSON.stringify(value)));
    const cut = fc.tuple(printed, fc.nat()).map(([body, at]) => body.subarray(0, at % body.length));
    function verdictOn(body: Uint8Array): boolean {
      try {
        return [parseBody(Buffer.from(body))]
          .flat()
          .every(
            (parsed) =>
              parsed.kind === 'response' ||
              (typeof parsed.method === 'string' &&
                parsed.params.constructor !== Array &&
                typeof parsed.params === 'object' &&
                (parsed.kind === 'notification' || ['string', 'number'].includes(typeof parsed.id))),
          );
      } catch (error) {
        return error instanceof RpcError && error.status === 400;
      }
    }
    fc.assert(
      fc.property(fc.oneof(printed, cut, fc.uint8Array()), (body) => {
        expect(verdictOn(body)).toBe(true);
      }),
      { numRuns: 1000 },
    );
  });
});

describe('card URIs', () => {
  const toolId = fc.stringMatching(/^tool_[a-z0-9]{1,3}$/);
  const uri = fc.stringMatching(/^[\w/.?=&%$#:注-]{0,20}$/u).map((rest) => `ui://${rest}`);

  test('lead back to their own tool, and to no other', () => {
    fc.assert(
      fc.property(toolId, toolId, uri, (mine, other, own) => {
        expect(ownUri(mine, publicUri(mine, own))).toBe(own);
        expect(ownUri(other, publicUri(mine, own))).toBe(other === mine ? own : undefined);
      }),
    );
  });

  test('are rewritten where they are a whole value, and nothing else changes', () => {
    const prose = fc
      .tuple(fc.constantFrom('"', ':"', '["', '\\', 'See '), uri, fc.constantFrom('"', '', '",'))
      .map((parts) => parts.join(''));
    const sentence = uri.map((own) => `${own} is a card`);
    function expected(id: string, value: any, key?: string): unknown {
      if (typeof value === 'string')
        return key !== 'text' && /^ui:\/\/\S*$/.test(value) ? publicUri(id, value) : value;
      if (Array.isArray(value)) return value.map((item) => expected(id, item));
      return Object.fromEntries(
        Object.entries(value).map(([name, item]) => [name, expected(id, item, name)]),
      );
    }
    fc.assert(
      fc.property(toolId, fc.dictionary(field, jsonOf(fc.oneof(uri, prose, sentence, text))), (id, value) => {
        expect(JSON.parse(withPublicUris(id, JSON.stringify(value)))).toEqual(expected(id, value));
      }),
    );
  });
});
