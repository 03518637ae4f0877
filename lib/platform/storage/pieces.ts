import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import type { Database } from '../database/client';
import type { Storage } from './types';

const PIECE_BYTES = 512 * 1024;

/** Files in the database, which all replicas share. In pieces, so that none is ever whole in memory. */
export function databaseStorage({ filePiece }: Database): Storage {
  const remove = async (key: string): Promise<void> => {
    await filePiece.deleteMany({ where: { key } });
  };

  async function* read(key: string, count: number): AsyncGenerator<Uint8Array> {
    for (let position = 0; position < count; position++)
      yield (await filePiece.findUniqueOrThrow({ where: { key_position: { key, position } } })).bytes;
  }

  return {
    async put(key, { path }) {
      await remove(key);
      const pieces: AsyncIterable<Buffer<ArrayBuffer>> = createReadStream(path, {
        highWaterMark: PIECE_BYTES,
      });
      let position = 0;
      for await (const bytes of pieces)
        await filePiece.createMany({ data: { key, position: position++, bytes } });
    },

    async open(key) {
      const count = await filePiece.count({ where: { key } });
      return count === 0 ? null : Readable.from(read(key, count), { objectMode: false });
    },

    remove,
  };
}
