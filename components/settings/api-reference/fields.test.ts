import { expect, test } from 'vitest';
import { z } from 'zod';
import { createAgentSchema } from '@/lib/features/agents/schemas';
import { createToolSchema, updateToolSchema } from '@/lib/features/tools/schemas';
import { exampleOf, fieldsOf, type Schema } from './fields';

const declared = (schema: z.ZodType): Schema => z.toJSONSchema(schema, { io: 'input' }) as Schema;

test('nested fields are listed by their path, with their types', () => {
  expect(fieldsOf(declared(createAgentSchema))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ path: 'tools', type: 'object[]', required: true }),
      expect.objectContaining({ path: 'tools[].toolId', type: 'string', required: true }),
      expect.objectContaining({ path: 'tools[].askFirst', type: 'string[] | null', required: false }),
      expect.objectContaining({ path: 'toolNaming', type: '"default" | "mcp_prefix"' }),
    ]),
  );
});

test('the objects of a union are merged', () => {
  const event = z.union([
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({ type: z.literal('end') }),
  ]);
  expect(fieldsOf(declared(event))).toMatchObject([
    { path: 'type', type: '"text" | "end"', required: true },
    { path: 'text', type: 'string', required: false },
  ]);
});

test('an example holds what is required, or else one field', () => {
  expect(exampleOf(declared(createToolSchema))).toEqual({ displayName: '<displayName>', mcpUrl: '<mcpUrl>' });
  expect(exampleOf(declared(updateToolSchema.omit({ id: true })))).toEqual({ displayName: '<displayName>' });
});
