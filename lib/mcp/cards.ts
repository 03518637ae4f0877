import { z } from 'zod';
import { formatBytes, LIMITS } from '@/lib/platform/limits';
import type { CallResult, CardResource } from './types';

const uiUriSchema = z.string().startsWith('ui://').max(2048).optional().catch(undefined);
const linkSchema = z
  .object({
    ui: z.object({ resourceUri: uiUriSchema }).optional().catch(undefined),
    'ui/resourceUri': uiUriSchema,
  })
  .catch({});

const resourceUiSchema = z
  .object({
    prefersBorder: z.boolean().optional().catch(undefined),
    csp: z
      .record(z.string(), z.array(z.string().max(256)).catch([]))
      .optional()
      .catch(undefined),
  })
  .catch({});

type Contents = { uri: string; _meta?: Record<string, unknown> } & ({ text: string } | { blob: string });

export function cardUriOf(meta: unknown): string | null {
  if (meta === undefined) return null;
  const link = linkSchema.parse(meta);
  return link.ui?.resourceUri ?? link['ui/resourceUri'] ?? null;
}

export function embeddedCard(result: CallResult, uri: string): Contents | undefined {
  return result.content
    .flatMap((block) => (block.type === 'resource' ? [block.resource] : []))
    .find((copy) => copy.uri === uri);
}

export function unreadableCard(uri: string, error: string): CardResource {
  return { uri, html: null, error, prefersBorder: null, requestedOrigins: [] };
}

export function cardFrom(uri: string, contents: Contents | undefined): CardResource {
  const html =
    contents && ('text' in contents ? contents.text : Buffer.from(contents.blob, 'base64').toString());
  if (!html) return unreadableCard(uri, `The server has no HTML for ${uri}.`);
  if (Buffer.byteLength(html) > LIMITS.cardBytes) {
    return unreadableCard(uri, `The card's HTML is over the limit of ${formatBytes(LIMITS.cardBytes)}.`);
  }
  const ui = resourceUiSchema.parse(contents._meta?.['ui']);
  const requestedOrigins = [...new Set(Object.values(ui.csp ?? {}).flat())].slice(0, 50);
  return { uri, html, error: null, prefersBorder: ui.prefersBorder ?? null, requestedOrigins };
}
