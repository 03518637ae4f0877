import type { IncomingMessage } from 'node:http';
import { finished, type Readable } from 'node:stream';
import busboy from 'busboy';
import { uploadTooLarge } from '@/lib/features/attachments/upload';
import { fieldError, isPatchbayError, messageOf, PatchbayError } from '@/lib/platform/errors';
import { LIMITS } from '@/lib/platform/limits';

/** A file, and the form around it. */
export const MAX_UPLOAD_BODY_BYTES = LIMITS.uploadBytes + 64 * 1024;

interface SentFile {
  filename?: string;
  bytes: AsyncIterable<Buffer>;
}

const unreadable = (error: unknown): PatchbayError =>
  isPatchbayError(error)
    ? error
    : new PatchbayError('BAD_REQUEST', `The upload could not be read: ${messageOf(error)}.`);

/** Left open on a refusal, so that the client still receives the answer. */
export async function* bytesOf(stream: Readable): AsyncGenerator<Buffer> {
  try {
    yield* stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
  } catch (error) {
    throw unreadable(error);
  }
}

/** Resolves where the file begins. Its bytes end only once the rest of the form has proved sound. */
function fileInForm(request: IncomingMessage): Promise<SentFile> {
  return new Promise((found, failed) => {
    const form = busboy({
      headers: request.headers,
      defParamCharset: 'utf8',
      limits: { files: 1, fields: 0 },
    });
    const ended = new Promise<Error | null | undefined>((resolve) => finished(form, resolve));
    async function* whole(file: Readable): AsyncGenerator<Buffer> {
      yield* bytesOf(file);
      const error = await ended;
      if (error) throw unreadable(error);
    }
    // The file fails with its form, perhaps before anyone reads it.
    form.on('file', (_field, file, { filename }) =>
      found({ filename, bytes: whole(file.on('error', failed)) }),
    );
    form.on('filesLimit', () => form.destroy(fieldError('file', 'Send one file in each request.')));
    void ended.then((error) =>
      failed(
        error ?? fieldError('file', 'The form has no file. Send one as `curl -F file=@photo.jpg` does.'),
      ),
    );

    let bytes = 0;
    request.on('data', ({ length }: Buffer) => {
      if ((bytes += length) > MAX_UPLOAD_BODY_BYTES) form.destroy(uploadTooLarge());
    });
    finished(request, (error) => error && form.destroy(error));
    request.pipe(form);
  });
}

/** Hands `store` the one file of a form, or else the body itself. */
export async function withSentFile<Result>(
  request: IncomingMessage,
  store: (file: SentFile) => Promise<Result>,
): Promise<Result> {
  try {
    if (!/^multipart\//i.test(request.headers['content-type'] ?? ''))
      return await store({ bytes: bytesOf(request) });
    return await store(
      await fileInForm(request).catch((error: unknown) => Promise.reject(unreadable(error))),
    );
  } finally {
    request.unpipe().resume();
  }
}
