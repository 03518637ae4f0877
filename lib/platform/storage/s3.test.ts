import { expect, test } from 'vitest';
import { readSettings } from '../settings';
import { objectUrl } from './s3';

const settingsWith = (given: Record<string, string>) =>
  readSettings(
    Object.fromEntries(
      Object.entries({ BUCKET: 'files', ACCESS_KEY_ID: 'id', SECRET_ACCESS_KEY: 'secret', ...given }).map(
        ([name, value]) => [`PATCHBAY_S3_${name}`, value],
      ),
    ),
  );

test.each([
  [{}, 'https://files.s3.us-east-1.amazonaws.com/key'],
  [{ REGION: ' EU-West-1\n' }, 'https://files.s3.eu-west-1.amazonaws.com/key'],
  [{ BUCKET: 'my.files' }, 'https://s3.us-east-1.amazonaws.com/my.files/key'],
  [{ ENDPOINT: 'http://store.test:9000/' }, 'http://store.test:9000/files/key'],
  [{ ENDPOINT: 'http://store.test/files' }, 'http://store.test/files/key'],
  [{ ENDPOINT: 'https://files.s3.store.test' }, 'https://files.s3.store.test/key'],
  [{ ENDPOINT: 'https://store.test/v1/s3', PREFIX: '/a/b/' }, 'https://store.test/v1/s3/files/a/b/key'],
])('with %j an object is at %s', (given, url) => {
  expect(objectUrl(settingsWith(given), 'key')).toBe(url);
});

test.each([
  [{ SECRET_ACCESS_KEY: '' }, 'PATCHBAY_S3_SECRET_ACCESS_KEY is needed'],
  [{ BUCKET: 's3://files' }, "PATCHBAY_S3_BUCKET must be a bucket's name"],
  [{ ENDPOINT: 'store.test' }, 'PATCHBAY_S3_ENDPOINT must be an address'],
  [{ PREFIX: '../other' }, 'PATCHBAY_S3_PREFIX must be a folder'],
])('%j stops the start', (given, message) => {
  expect(() => settingsWith(given)).toThrow(message);
});
