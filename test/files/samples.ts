import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Instance } from '../support/instance';
import { ADMIN } from '../support/rest-client';

export const MB = 1024 * 1024;
export const AS_ADMIN = { authorization: `Api-Key ${ADMIN.apiKey}` };

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
export const PDF = Buffer.from('%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n');
export const WAV = Buffer.concat([Buffer.from('RIFF\x24\0\0\0WAVEfmt '), Buffer.alloc(28)]);
export const MP4 = Buffer.concat([Buffer.from('\0\0\0\x18ftypisom'), Buffer.alloc(28)]);

async function answerOf(sending: Promise<Response>): Promise<{ status: number; body: any }> {
  const response = await sending;
  return { status: response.status, body: await response.json() };
}

export function postBody({ url }: { url: string }, body: any, query = '', headers = {}) {
  return answerOf(
    fetch(`${url}/api/v1/attachments${query}`, {
      method: 'POST',
      headers: { ...AS_ADMIN, ...headers },
      body,
    }),
  );
}

export function uploadForm(instance: { url: string }, bytes: Buffer | string, filename: string, type = '') {
  const form = new FormData();
  form.set('file', new Blob([bytes as BlobPart], { type }), filename);
  return postBody(instance, form);
}

export const put = (url: string, body: Buffer) =>
  answerOf(fetch(url, { method: 'PUT', body: body as BodyInit }));

export const download = async (url: string, headers = {}) =>
  Buffer.from(await (await fetch(url, { headers })).arrayBuffer());

export function filesOnDisk({ dataDirectory }: { dataDirectory: string }, folder: 'files' | 'incoming') {
  const path = join(dataDirectory, `patchbay.${folder}`);
  return existsSync(path) ? readdirSync(path) : [];
}

/** What is stored without S3: on disk with SQLite, and in the database with PostgreSQL. */
export async function storedFiles(instance: Instance) {
  if (!instance.runtime.settings.DATABASE_URL) return filesOnDisk(instance, 'files');
  return (await instance.runtime.db.filePiece.groupBy({ by: 'key', orderBy: { key: 'asc' } })).map(
    ({ key }) => key,
  );
}
