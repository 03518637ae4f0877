/** NOTIFY takes fewer than 8,000 bytes, and the frame's own numbers need some. */
const PIECE_LENGTH = 7900;

/** Takes ASCII. Each frame has its own number, since PostgreSQL drops a transaction's repeated payloads. */
export function toFrames(text: string, firstNumber: number): string[] {
  const count = Math.ceil(text.length / PIECE_LENGTH);
  return Array.from({ length: count }, (_, at) => {
    const piece = text.slice(at * PIECE_LENGTH, (at + 1) * PIECE_LENGTH);
    return `${firstNumber + at} ${at} ${count} ${piece}`;
  });
}

/** A message is sent in one transaction, so its frames arrive together. */
export class FrameReader {
  #pieces: string[] = [];

  /** Answers the text that this frame completes, if any. */
  read(frame: string): string | undefined {
    const [, at, count, piece = ''] = frame.split(' ');
    if (at === '0') this.#pieces = [];
    this.#pieces.push(piece);
    return this.#pieces.length === Number(count) ? this.#pieces.splice(0).join('') : undefined;
  }
}
