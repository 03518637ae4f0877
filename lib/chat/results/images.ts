import { imageDimensionsFromData } from 'image-dimensions';
import type { CallResult } from '@/lib/mcp/types';
import { isReadable, payloadOf } from './model-text';

export interface ModelImage {
  mediaType: string;
  data: string;
}

// The formats and the size that every provider takes.
const MAX_IMAGE_LENGTH = 5_000_000;
const MAX_PIXELS_PER_SIDE = 8000;
const SIGNATURES: [mediaType: string, start: RegExp][] = [
  ['image/png', /^89504e47/],
  ['image/jpeg', /^ffd8ff/],
  ['image/webp', /^52494646.{8}57454250/],
];

/**
 * The picture as a model can take it, if one can. Its bytes decide: providers refuse a wrong label, and a
 * picture that is refused once would fail every later request of its conversation.
 */
export function modelImage(bytes: Buffer): ModelImage | undefined {
  const start = bytes.toString('hex', 0, 12);
  const [mediaType] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  if (!mediaType) return undefined;
  const { width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  return Math.max(width, height) > MAX_PIXELS_PER_SIDE
    ? undefined
    : { mediaType, data: bytes.toString('base64') };
}

export function imagesOf(result: CallResult): ModelImage[] {
  return result.content.flatMap((block) => {
    const data = isReadable(block) ? '' : payloadOf(block);
    // Encoded again, since servers also wrap lines or leave off the padding.
    return (data.length <= MAX_IMAGE_LENGTH && modelImage(Buffer.from(data, 'base64'))) || [];
  });
}
