import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { AwsV4Signer } from 'aws4fetch';
import type { Logger } from 'pino';
import { messageOf, PatchbayError } from '../errors';
import type { GuardedHttp } from '../http/client';
import type { Settings } from '../settings';
import type { Storage } from './types';

const TRANSFER_MS = 5 * 60_000;
const REMOVAL_MS = 10_000;

const regionOf = (settings: Settings): string => settings.PATCHBAY_S3_REGION ?? 'us-east-1';

/** The bucket goes into the path, unless the endpoint names it already. */
export function objectUrl(settings: Settings, key: string): string {
  const { PATCHBAY_S3_BUCKET: bucket = '', PATCHBAY_S3_PREFIX: prefix = '' } = settings;
  // AWS's certificate does not cover a bucket whose name has a dot.
  const aws = `https://${bucket.includes('.') ? '' : `${bucket}.`}s3.${regionOf(settings)}.amazonaws.com`;
  const { origin, hostname, pathname } = new URL(settings.PATCHBAY_S3_ENDPOINT ?? aws);
  const base = pathname.split('/').filter(Boolean);
  const isNamed = hostname.startsWith(`${bucket}.`) || base.at(-1) === bucket;
  return [origin, ...base, !isNamed && bucket, ...prefix.split('/'), key].filter(Boolean).join('/');
}

/** Only the code: the rest of an error quotes the access key and the signed request. */
async function codeOf(response: Response): Promise<string> {
  return /<Code>(\w{1,64})<\/Code>/.exec(await response.text())?.[1] ?? 'no error code';
}

export function s3Storage(settings: Settings, http: GuardedHttp, log: Logger): Storage {
  function failure(reason: string): PatchbayError {
    log.warn({ reason }, 'the file storage failed');
    return new PatchbayError('UPSTREAM_FAILED', `The file storage (PATCHBAY_S3_*) failed: ${reason}`);
  }

  /** Null when there is no such key. */
  async function send(
    method: 'GET' | 'PUT' | 'DELETE',
    key: string,
    content?: { headers: Record<string, string>; body: Readable },
  ): Promise<Response | null> {
    const { url, headers } = await new AwsV4Signer({
      method,
      url: objectUrl(settings, key),
      headers: content?.headers,
      service: 's3',
      region: regionOf(settings),
      accessKeyId: settings.PATCHBAY_S3_ACCESS_KEY_ID ?? '',
      secretAccessKey: settings.PATCHBAY_S3_SECRET_ACCESS_KEY ?? '',
    }).sign();
    const signal = AbortSignal.timeout(method === 'DELETE' ? REMOVAL_MS : TRANSFER_MS);
    const sending = content
      ? http.fetch(url, { method, headers, signal, body: content.body })
      : http.download(url, { method, headers, signal });
    const response = await sending.catch((error: unknown) => Promise.reject(failure(messageOf(error))));
    if (response.ok) return response;
    const code = await codeOf(response);
    if (code === 'NoSuchKey' && method !== 'PUT') return null;
    throw failure(`It answered ${response.status}, ${code}.`);
  }

  return {
    async put(key, { path, sizeBytes, sha256 }) {
      // With its hash under the signature, the storage refuses bytes that were damaged on the way.
      const headers = {
        'content-length': String(sizeBytes),
        'content-type': 'application/octet-stream',
        'x-amz-content-sha256': sha256,
      };
      const body = createReadStream(path);
      await (await send('PUT', key, { headers, body }).finally(() => body.destroy()))?.text();
    },

    async open(key) {
      const body = (await send('GET', key))?.body;
      return body ? Readable.from(body as AsyncIterable<Uint8Array>, { objectMode: false }) : null;
    },

    async remove(key) {
      await (await send('DELETE', key))?.text();
    },
  };
}
