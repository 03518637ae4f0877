import type { Entry } from './archive';

const NEWLINE = 0x0a;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export class Tally {
  #rows = 0;
  #uploads = 0;

  async *count(entries: AsyncIterable<Entry>): AsyncGenerator<Entry> {
    for await (const entry of entries) {
      if (entry.kind === 'upload') this.#uploads++;
      if (entry.kind === 'rows')
        for (let at = 0; (at = entry.bytes.indexOf(NEWLINE, at) + 1) > 0;) this.#rows++;
      yield entry;
    }
  }

  describe(): string {
    return `${counted(this.#rows, 'row')} and ${counted(this.#uploads, 'upload')}`;
  }
}
