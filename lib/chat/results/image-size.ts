/** Markers that start a JPEG frame: C0 to CF, less the three that are tables. */
const isFrameStart = (marker: number): boolean => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

function jpegSides(bytes: Buffer): number[] {
  let at = 2;
  while (!isFrameStart(bytes.readUInt8(at + 1)))
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  return [bytes.readUInt16BE(at + 5), bytes.readUInt16BE(at + 7)];
}

function webpSides(bytes: Buffer): number[] {
  const chunk = bytes.toString('latin1', 12, 16);
  if (chunk === 'VP8X') return [24, 27].map((at) => bytes.readUIntLE(at, 3) + 1);
  if (chunk === 'VP8L') return [0, 14].map((shift) => ((bytes.readUInt32LE(21) >> shift) & 0x3fff) + 1);
  return [26, 28].map((at) => bytes.readUInt16LE(at) & 0x3fff);
}

/** The longer side in pixels of a PNG, JPEG or WebP, as its header says. Null when it does not say. */
export function longerSide(bytes: Buffer, mediaType: string): number | null {
  try {
    if (mediaType !== 'image/png')
      return Math.max(...(mediaType === 'image/jpeg' ? jpegSides(bytes) : webpSides(bytes)));
    return bytes.toString('latin1', 12, 16) === 'IHDR'
      ? Math.max(bytes.readUInt32BE(16), bytes.readUInt32BE(20))
      : null;
  } catch {
    return null;
  }
}
