import { expect, test } from 'vitest';
import { readSettings } from './settings';

test('nothing has to be set', () => {
  expect(readSettings({})).toMatchObject({
    PORT: 3000,
    PATCHBAY_HOST: '127.0.0.1',
    PATCHBAY_INTERNAL_CIDRS: [],
  });
});

test('stray spaces, line ends, letter case and blanks do not matter', () => {
  const clean = {
    PORT: '8080',
    PATCHBAY_URL: 'https://a.example',
    PATCHBAY_INTERNAL_CIDRS: '10.0.0.0/8,::1/128',
    PATCHBAY_LOG_LEVEL: 'warn',
  };
  const typed = {
    PORT: ' 8080\r',
    PATCHBAY_URL: 'HTTPS://A.example/ ',
    PATCHBAY_INTERNAL_CIDRS: ' 10.0.0.0/8 , ::1,\n',
    PATCHBAY_LOG_LEVEL: 'WARN',
    DATABASE_URL: '',
  };
  expect(readSettings(typed)).toEqual(readSettings(clean));
});

test.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['PATCHBAY_URL', 'patchbay.example.com'],
  ['PATCHBAY_URL', 'https://example.com/patchbay'],
  ['PATCHBAY_SECRET', 'short'],
  ['PATCHBAY_INTERNAL_CIDRS', '10/8'],
  ['PATCHBAY_INTERNAL_CIDRS', '10.0.0.0/33'],
  ['PATCHBAY_ADMIN_API_KEY', 'short'],
  ['PATCHBAY_ADMIN_EMAIL', 'nobody'],
  ['PATCHBAY_RETENTION_DAYS', '0'],
  ['DATABASE_URL', 'mysql://localhost/patchbay'],
  ['DATABASE_URL', 'postgres://localhost/patchbay?schema=shop'],
  ['HTTPS_PROXY', 'socks5://proxy'],
])('%s=%s stops the start and is named', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} `, 'm'));
});

test('half of the headless setup is refused', () => {
  expect(() => readSettings({ PATCHBAY_ADMIN_EMAIL: 'admin@example.com' })).toThrow(
    /PATCHBAY_ADMIN_PASSWORD is needed/,
  );
});
