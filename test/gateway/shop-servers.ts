import { once } from 'node:events';
import type { Generation } from '../support/asking-servers';
import type { FixtureTool } from '../support/mcp-servers';
import { reportProgress, startServerOf } from '../support/modern-server';
import { gate } from '../support/suite';
import { textResult } from '../support/wire';

export const CARD_URI = 'ui://shop/order.html';
const CARD = {
  text: '<!doctype html><p>注文 "ui://shop/order.html"</p>',
  _meta: { ui: { prefersBorder: true } },
};

const DEFINITIONS = [
  {
    name: 'get_order',
    title: 'Order',
    description: 'Gets an order.',
    inputSchema: {
      type: 'object',
      $defs: { id: { type: 'string', pattern: '^A' } },
      properties: { id: { $ref: '#/$defs/id' }, note: { anyOf: [{ type: 'string' }, { type: 'null' }] } },
      required: ['id'],
      additionalProperties: false,
    },
    outputSchema: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
    annotations: { readOnlyHint: true, openWorldHint: false },
    icons: [{ src: 'data:image/png;base64,AAAA' }],
    _meta: { 'example.com/team': { name: 'shop' } },
  },
  { name: 'get_missing', inputSchema: { type: 'object' } },
  { name: 'show_order', inputSchema: { type: 'object' }, _meta: { ui: { resourceUri: CARD_URI } } },
  { name: 'pack_order', inputSchema: { type: 'object' } },
  { name: 'wait_for_stock', inputSchema: { type: 'object' } },
];

/** The same server on the official SDK of either generation. `pack_order` reports progress, and ends on `packed.open()`. */
export async function startShop(generation: Generation) {
  const seen = { waiting: 0, cancelled: 0, packed: gate() };
  const runs: Record<string, FixtureTool['run']> = {
    get_order: (args) => ({
      content: [
        {
          type: 'text',
          text: `Order ${args.id}\n\u2028 🎁`,
          annotations: { audience: ['user'], priority: 0.5 },
        },
        { type: 'image', data: 'AAAA', mimeType: 'image/png' },
        { type: 'resource_link', uri: 'https://shop.example/a', name: 'a' },
        { type: 'resource', resource: { uri: 'shop://a', blob: 'AAAA' } },
      ],
      structuredContent: { ...args, lines: [{ price: 1.5, gift: null }] },
      _meta: { 'example.com/trace': 'abc' },
    }),
    get_missing: () => ({ ...textResult('No such order'), isError: true }),
    show_order: () => textResult('Shown'),
    async pack_order(_args, extra) {
      for (const progress of [1, 2])
        await reportProgress(extra, { progress, total: 2, message: `Box ${progress}` });
      await seen.packed.opened;
      return textResult('Packed');
    },
    async wait_for_stock(_args, { signal }) {
      seen.waiting++;
      await once(signal, 'abort');
      seen.cancelled++;
      return textResult('Too late');
    },
  };
  const tools = DEFINITIONS.map((definition) => ({ ...definition, run: runs[definition.name] }));
  const { url, close } = await startServerOf(generation, tools, { [CARD_URI]: CARD });
  return { url, close, seen };
}
