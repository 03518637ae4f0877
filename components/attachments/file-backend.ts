import { ORPCError } from '@orpc/client';
import type { ApiClient } from '@/lib/api/router';
import type { Attachment } from '@/lib/features/attachments/schemas';

export interface UploadOptions {
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (share: number) => void;
}

/** How a chat moves files. */
export interface FileBackend {
  upload: (file: File, options: UploadOptions) => Promise<Attachment>;
  /** An address on this origin that downloads the file, for ten minutes. */
  link: (id: string) => Promise<string>;
  remove: (id: string) => Promise<unknown>;
}

// A page may have been opened under another name than the public one, and may load only from its own.
const onThisOrigin = (url: string): string => new URL(url).pathname;

/** Not `fetch`, which tells nothing of an upload's progress. */
function put(url: string, file: File, { signal, onProgress }: UploadOptions): Promise<Attachment> {
  return new Promise((stored, failed) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open('PUT', url);
    request.responseType = 'json';
    request.upload.addEventListener('progress', ({ loaded }) => onProgress(loaded / file.size));
    request.addEventListener('loadend', () => {
      const { status } = request;
      const { code, message } = (request.response ?? {}) as { code?: string; message?: string };
      if (status === 201) stored(request.response as Attachment);
      else failed(code ? new ORPCError(code, { status, message }) : new Error('The upload did not arrive.'));
    });
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}

export function fileBackend(
  attachments: Pick<ApiClient['attachments'], 'prepare' | 'get' | 'delete'>,
): FileBackend {
  const remove = (id: string): Promise<unknown> => attachments.delete({ id });
  return {
    async upload(file, options) {
      const { id, uploadUrl } = await attachments.prepare({ filename: file.name, sizeBytes: file.size });
      try {
        return await put(onThisOrigin(uploadUrl), file, options);
      } catch (error) {
        // Gives its room back now. Mostly the server has done so already.
        remove(id).catch(() => {});
        throw error;
      }
    },
    link: async (id) => onThisOrigin((await attachments.get({ id })).url),
    remove,
  };
}
