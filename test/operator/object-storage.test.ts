import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { uploadForm } from '../files/samples';
import { loopbackCertificate } from '../support/certificate';
import { listenOnLoopback } from '../support/loopback';
import { closedAfterTest } from '../support/suite';
import { newPlace } from './place';

// Only for the way there. test/s3 has a real server.
test("a bucket that is trusted by the operator's exception is backed up and restored", async () => {
  const objects = new Map<string, Buffer>();
  const pair = await loopbackCertificate();
  async function answer(request: IncomingMessage, response: ServerResponse) {
    if (request.method === 'PUT') objects.set(request.url!, await buffer(request));
    const found = objects.get(request.url!);
    response.writeHead(found ? 200 : 404).end(found ?? '<Code>NoSuchKey</Code>');
  }
  const server = createServer(pair, (request, response) => void answer(request, response));
  const { origin } = closedAfterTest(await listenOnLoopback(server, 'https'));
  const inBucket = (name: string) => ({
    PATCHBAY_S3_ENDPOINT: origin,
    PATCHBAY_S3_BUCKET: name,
    PATCHBAY_S3_ACCESS_KEY_ID: 'id',
    PATCHBAY_S3_SECRET_ACCESS_KEY: 'key',
  });
  const [source, target] = [
    await newPlace(undefined, inBucket('old')),
    await newPlace(undefined, inBucket('new')),
  ];
  const instance = closedAfterTest(await source.start());
  await instance.api.create('/certificate-exceptions', {
    hostname: '127.0.0.1',
    trust: 'pinned',
    certificate: pair.cert,
  });
  const { id } = (await uploadForm(instance, 'text', 'a.txt')).body;

  await source.succeed(['backup', source.path('backup')]);
  await target.succeed(['restore', source.path('backup')]);
  expect(String(objects.get(`/new/${id}`))).toBe('text');
}, 120_000);
