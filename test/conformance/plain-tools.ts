// The server tools that the suite's scenarios describe, and that ask nothing.
import { setTimeout } from 'node:timers/promises';
import type { FixtureTool } from '../support/mcp-servers';
import { reportProgress } from '../support/modern-server';
import { textResult } from '../support/wire';

const CARD_URI = 'ui://conformance/card.html';
export const RESOURCES = { [CARD_URI]: { text: '<!doctype html><p>Card</p>' } };

const IMAGE = { type: 'image', mimeType: 'image/png', data: 'iVBORw0KGgo=' };
const EMBEDDED = {
  type: 'resource',
  resource: { uri: 'test://embedded-resource', mimeType: 'text/plain', text: 'Embedded.' },
};
const STRING = { type: 'string' };

const RICH_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { street: STRING, city: STRING } } },
  properties: {
    name: STRING,
    address: { $ref: '#/$defs/address' },
    contactMethod: { ...STRING, enum: ['phone', 'email'] },
    phone: STRING,
    email: STRING,
  },
  allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
  if: { properties: { contactMethod: { const: 'phone' } }, required: ['contactMethod'] },
  // oxlint-disable-next-line unicorn/no-thenable -- a keyword of JSON Schema
  then: { required: ['phone'] },
  else: { required: ['email'] },
  additionalProperties: false,
};

export const PLAIN_TOOLS: FixtureTool[] = [
  { name: 'test_simple_text', run: () => 'Simple text.', _meta: { ui: { resourceUri: CARD_URI } } },
  { name: 'test_image_content', run: () => ({ content: [IMAGE] }) },
  {
    name: 'test_audio_content',
    run: () => ({ content: [{ type: 'audio', mimeType: 'audio/wav', data: 'UklGRg==' }] }),
  },
  { name: 'test_embedded_resource', run: () => ({ content: [EMBEDDED] }) },
  {
    name: 'test_multiple_content_types',
    run: () => ({ content: [...textResult('Mixed.').content, IMAGE, EMBEDDED] }),
  },
  { name: 'test_error_handling', run: () => ({ ...textResult('This always fails.'), isError: true }) },
  { name: 'test_logging_tool', run: () => 'Done.' },
  { name: 'json_schema_2020_12_tool', inputSchema: RICH_SCHEMA, run: () => 'Done.' },
  {
    name: 'test_custom_header',
    inputSchema: { type: 'object', properties: { region: { ...STRING, 'x-mcp-header': 'Region' } } },
    run: ({ region }) => `In ${region}.`,
  },
  {
    name: 'test_tool_with_progress',
    async run(_args, extra) {
      for (const progress of [0, 50, 100]) {
        await reportProgress(extra, { progress, total: 100 });
        await setTimeout(50);
      }
      return 'Done.';
    },
  },
];
