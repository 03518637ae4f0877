import { ADMIN, expect, visitorTest as test } from './support/fixtures';

test('what the pages have to complain of is logged as JSON, without what was sent', async ({
  patchbay,
  request,
}) => {
  let logged = '';
  patchbay.child.stderr.on('data', (chunk) => (logged += chunk));
  const { csrfToken } = await (await request.get('/api/auth/csrf')).json();
  for (const token of [csrfToken, 'private-token']) {
    const form = { csrfToken: token, email: ADMIN.email, password: 'private-password' };
    await request.post('/api/auth/callback/credentials', { form });
  }
  await request.get('/tools?key=private-key', { headers: { cookie: 'patchbay.session=private-cookie' } });
  // As a tab sends it that was opened before an upgrade.
  await request.post('/sign-in', {
    headers: { 'next-action': '7f'.repeat(21) },
    data: '["private-argument"]',
  });
  await request.get('/api/auth/nothing?code=private-code');
  await patchbay.stop();

  const lines = logged.trim().split('\n');
  for (const line of lines)
    expect(JSON.parse(line)).toMatchObject({ level: expect.any(Number), msg: expect.any(String) });
  expect(logged).toContain('Server Action');
  expect(patchbay.output()).not.toContain('private-');
});
