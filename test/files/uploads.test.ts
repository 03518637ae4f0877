import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { startInstance } from '../support/instance';
import { closedAfterTest, sharedInstance } from '../support/suite';
import {
  AS_ADMIN,
  download,
  filesOnDisk,
  storedFiles,
  MB,
  MP4,
  PDF,
  PNG,
  postBody,
  put,
  uploadForm,
  WAV,
} from './samples';

const instance = sharedInstance();
afterEach(() => vi.useRealTimers());

const PAGE = '<!doctype html><script>alert(1)</script>';

test.each([
  ['photo.txt', 'image', 'image/png', PNG],
  ['voice', 'audio', 'audio/wav', WAV],
  ['clip.png', 'video', 'video/mp4', MP4],
  ['invoice.png', 'document', 'application/pdf', PDF],
  ['page.html', 'document', 'text/plain', PAGE],
  ['page.png', 'document', 'text/plain', PAGE],
  ['drawing.svg', 'document', 'text/plain', '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'],
  ['TABLE.CSV', 'document', 'text/csv', 'a,b\r\n1,2'],
  ['data', 'document', 'application/octet-stream', Buffer.from([7, 0, 7, 7])],
])(
  '%s is told by its content to be %s, %s, and is only ever a download',
  async (filename, kind, mimeType, bytes) => {
    const { status, body } = await uploadForm(instance, bytes, filename, 'image/jpeg');
    expect([status, body]).toMatchObject([
      201,
      { filename, kind, mimeType, sizeBytes: bytes.length, conversationId: null },
    ]);
    const content = `${instance.url}/api/v1/attachments/${body.id}/content`;
    for (const response of [await fetch(body.url), await fetch(content, { headers: AS_ADMIN })]) {
      expect(Object.fromEntries(response.headers)).toMatchObject({
        'content-type': mimeType,
        'content-disposition': `attachment; filename="${filename}"`,
        'content-security-policy': "sandbox; default-src 'none'",
        'x-content-type-options': 'nosniff',
        'cache-control': 'no-store',
      });
      expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(bytes));
    }
  },
);

test.each([
  ['../../etc/passwd', 'passwd', 'filename="passwd"'],
  ['C:\\Users\\me\\ a.png ', 'a.png', 'filename="a.png"'],
  ['a"\r\nSet-Cookie: b.png', 'a"Set-Cookie: b.png', 'filename="a\\"Set-Cookie: b.png"'],
  ['收據.png', '收據.png', `filename="__.png"; filename*=UTF-8''%E6%94%B6%E6%93%9A.png`],
  ['a\u202Egnp.exe', 'agnp.exe', 'filename="agnp.exe"'],
  ['..', 'file.png', 'filename="file.png"'],
  ['', 'file.png', 'filename="file.png"'],
])('the name %j stays text', async (given, filename, parameters) => {
  const { body } = await postBody(instance, PNG, `/?${new URLSearchParams({ filename: given })}`);
  expect(body.filename).toBe(filename);
  const { headers } = await fetch(body.url, { method: 'HEAD' });
  expect(headers.get('content-disposition')).toBe(`attachment; ${parameters}`);
  expect(await storedFiles(instance)).toContain(body.id);
});

test('on disk, a file is for its owner alone', async () => {
  const embedded = closedAfterTest(await startInstance({ DATABASE_URL: undefined }));
  const { body } = await postBody(embedded, PNG, '/?filename=a.png');
  expect(statSync(join(embedded.dataDirectory, 'patchbay.files', body.id)).mode & 0o777).toBe(0o600);
});

test("a form's file name is read as UTF-8, and its other fields do no harm", async () => {
  const form = new FormData();
  form.set('note', 'Hello');
  form.set('upload', new Blob([PNG]), 'reçu 收據.png');
  form.set('after', 'Bye');
  expect((await postBody(instance, form)).body.filename).toBe('reçu 收據.png');
});

function formOf(...files: Buffer[]) {
  const form = new FormData();
  form.set('file', 'only text');
  for (const bytes of files) form.append('file', new Blob([bytes as BlobPart]), 'a');
  return form;
}
const MULTIPART = { 'content-type': 'multipart/form-data; boundary=edge' };
const CUT_SHORT = '--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nHalf';

test.each([
  ['The file is empty.', '', {}],
  ['The file is empty.', formOf(Buffer.alloc(0)), {}],
  ['The form has no file.', formOf(), {}],
  ['Send one file in each request.', formOf(PNG, PDF), {}],
  ['Send one file in each request.', formOf(Buffer.alloc(MB), Buffer.alloc(MB)), {}],
  ['Boundary not found', PNG, { 'content-type': 'multipart/form-data' }],
  ['Unexpected end of form', CUT_SHORT, MULTIPART],
  ['Malformed part header', '--edge\r\n broken\r\n\r\n--edge\r\n broken\r\n\r\n', MULTIPART],
])('refuses with "%s", and keeps nothing', async (message, sent, headers) => {
  const kept = async () => [await instance.runtime.db.attachment.count(), await storedFiles(instance)];
  const before = await kept();
  const { status, body } = await postBody(instance, sent, '', headers);
  expect([status, body.message]).toEqual([400, expect.stringContaining(message)]);
  expect([await kept(), filesOnDisk(instance, 'incoming')]).toEqual([before, []]);
});

test('other routes keep their limit of 1 MB', async () => {
  const { status, body } = await instance.api.post('/attachments/uploads', { filename: 'a'.repeat(MB) });
  expect([status, body.message]).toEqual([413, expect.stringContaining('1 MB')]);
});

describe('a signed link', () => {
  test('lasts ten minutes, and a fresh one can be had', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Math.ceil(Date.now() / 1000) * 1000 });
    const { body } = await uploadForm(instance, PNG, 'a.png');
    expect(Date.parse(body.expiresAt) - Date.now()).toBe(600_000);
    vi.setSystemTime(Date.now() + 599_999);
    expect(await download(body.url)).toEqual(PNG);
    vi.setSystemTime(Date.now() + 1);
    expect((await fetch(body.url)).status).toBe(403);
    expect(await download((await instance.api.get(`/attachments/${body.id}`)).body.url)).toEqual(PNG);
  });

  test('is refused once any character of it is altered', async () => {
    const { url } = (await uploadForm(instance, PNG, 'a.png')).body;
    const altered = [`${url}0`, url.slice(0, -1)];
    for (let index = url.lastIndexOf('/') + 1; index < url.length; index++)
      altered.push(url.slice(0, index) + (url[index] === '9' ? '8' : '9') + url.slice(index + 1));
    for (const link of altered) expect((await fetch(link, { method: 'HEAD' })).status).toBe(403);
  });
});

describe('a prepared upload', () => {
  const prepare = (sizeBytes = PNG.length) =>
    instance.api.post('/attachments/uploads', { filename: 'a.png', sizeBytes });

  test('takes its bytes once, and its two links cannot stand in for each other', async () => {
    const { id, uploadUrl } = (await prepare()).body;
    expect((await instance.api.get(`/attachments/${id}`)).status).toBe(404);
    const answers = await Promise.all([put(uploadUrl, PNG), put(uploadUrl, PNG)]);
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([201, 409]);
    const { url } = (await instance.api.get(`/attachments/${id}`)).body;
    expect([(await fetch(uploadUrl)).status, (await put(url, PDF)).status]).toEqual([403, 403]);
    expect(await download(url)).toEqual(PNG);
  });

  test('takes only the size that was announced', async () => {
    expect((await prepare(25 * MB + 1)).status).toBe(413);
    for (const sizeBytes of [PNG.length - 1, PNG.length + 1]) {
      const { status, body } = await put((await prepare(sizeBytes)).body.uploadUrl, PNG);
      expect([status, body.message]).toEqual([400, expect.stringContaining(`${sizeBytes} bytes`)]);
    }
  });

  test('can be withdrawn', async () => {
    const { id, uploadUrl } = (await prepare()).body;
    expect((await instance.api.delete(`/attachments/${id}`)).status).toBe(204);
    expect((await put(uploadUrl, PNG)).status).toBe(409);
  });
});
