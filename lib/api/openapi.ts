import { OpenAPIGenerator } from '@orpc/openapi';
import { ZodToJsonSchemaConverter } from '@orpc/zod/zod4';
import { VERSION } from '@/lib/platform/package';
import { router } from './router';

const errorResponse = {
  description: 'An error. Nothing was saved.',
  content: {
    'application/json': {
      schema: {
        type: 'object',
        required: ['code', 'message'],
        properties: {
          code: { type: 'string' },
          message: { type: 'string', description: 'The cause, and the fix.' },
          data: { type: 'object', description: '`fields` holds a message for each input field at fault.' },
        },
      },
    },
  },
};

export async function generateOpenApi(baseUrl: string): Promise<object> {
  const document = await new OpenAPIGenerator({
    schemaConverters: [new ZodToJsonSchemaConverter()],
  }).generate(router, {
    info: { title: 'Patchbay', version: VERSION },
    servers: [{ url: baseUrl }],
    security: [{ apiKey: [] }],
    components: {
      securitySchemes: {
        apiKey: { type: 'http', scheme: 'bearer', description: '`Api-Key <key>` works as well.' },
      },
    },
  });
  for (const path of Object.values(document.paths ?? {})) {
    for (const { responses } of Object.values(path ?? {}) as { responses: Record<string, object> }[]) {
      if (responses['204']) responses['204'] = { description: 'Done.' };
      responses['default'] = errorResponse;
    }
  }
  return document;
}
