import type { CallResult } from '@/lib/mcp/types';
import { isReadable, payloadOf } from './model-text';

export interface ModelImage {
  mediaType: string;
  data: string;
}

// The formats and the size that every provider takes.
const MAX_IMAGE_LENGTH = 5_000_000;
const SIGNATURES: [mediaType: string, start: RegExp][] = [
  ['image/png', /^89504e47/],
  ['image/jpeg', /^ffd8ff/],
  ['image/webp', /^52494646.{8}57454250/],
];

/** The result's pictures that a model can take. Their bytes decide: providers refuse a wrong label. */
export function imagesOf(result: CallResult): ModelImage[] {
  return result.content.flatMap((block) => {
    const data = isReadable(block) ? '' : payloadOf(block);
    if (data.length > MAX_IMAGE_LENGTH) return [];
    const start = Buffer.from(data.slice(0, 16), 'base64').toString('hex');
    const [mediaType] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
    return mediaType ? { mediaType, data } : [];
  });
}
