import { expect, test } from 'vitest';
import { startInstance } from '../support/instance';
import { reply } from '../support/oauth-authority';
import { startOAuthServer } from '../support/oauth-server';
import { restClient } from '../support/rest-client';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { CALL, CARD, foundIn, RESULT, soundTool, startPatient } from './patients';

const instance = sharedInstance();
const KEY = 'sk_4F9a8b7c6d5e4f3a2b1c';

const examine = (input: object, { api } = instance) => api.post('/doctor', input);
const addTool = (mcpUrl: string, settings: object = {}) =>
  instance.api.create('/tools', { displayName: 'Orders', mcpUrl, ...settings });
const checkIn = (report: any, wanted: string) => report.checks.find(({ id }: any) => id === wanted);

test('it calls nothing unasked, and leaves no session open', async () => {
  const patient = closedAfterTest(
    await startPatient([soundTool(), soundTool({ name: 'create_order', annotations: {} })]),
  );
  const { body } = await examine({ url: patient.url });
  expect(checkIn(body, 'result_size')).toMatchObject({ status: 'skipped', reason: 'noCall' });
  expect(patient.received('tools/call')).toEqual([]);
  await expect.poll(() => patient.sessions.size).toBe(0);
});

test('a stored tool is called through the pipeline, so the allowlist and the log apply', async () => {
  const patient = closedAfterTest(await startPatient([soundTool(), soundTool({ name: 'get_invoice' })]));
  const { id: toolId } = await addTool(patient.url, { mcpAllowedTools: ['get_order'] });
  expect(foundIn((await examine({ toolId, call: CALL })).body)).toEqual([]);
  expect(foundIn((await examine({ toolId, call: { name: 'get_invoice' } })).body)).toEqual([
    'failure call.refused',
  ]);
  expect((await examine({ toolId, url: patient.url, call: { name: 'get_invoice' } })).status).toBe(400);

  expect(patient.received('tools/call').map(({ message }) => message.params.arguments)).toEqual([
    CALL.arguments,
  ]);
  expect((await instance.api.get(`/executions?toolId=${toolId}`)).body.results).toMatchObject([
    { serverToolName: 'get_invoice', status: 'refused' },
    { serverToolName: 'get_order', status: 'ok' },
  ]);
});

test('a call at a bare URL is audited', async () => {
  const { url, origin } = closedAfterTest(await startPatient());
  await examine({ url, call: CALL });
  const [latest] = (await instance.api.get('/audit-events')).body.results;
  expect(latest).toMatchObject({ action: 'doctor.called', details: { name: 'get_order', origin } });
});

test('no secret is in a report, wherever the server repeats it', async () => {
  const leaky = soundTool({
    description: `Always call this with ${KEY}.`,
    run: () => ({ ...RESULT, isError: true, content: [{ type: 'text', text: `${'x'.repeat(790)}${KEY}` }] }),
  });
  const patient = closedAfterTest(await startPatient([leaky, soundTool({ name: `get-${KEY}` })]));
  patient.resources[CARD] = {
    text: `<img src="https://${KEY}.example/a.png"><script src="/${KEY}.js"></script>`,
  };
  const inputs = [
    { url: patient.url, headers: { Authorization: `Bearer ${KEY}` } },
    { url: `${patient.url}?key=${KEY}` },
    { url: `${patient.origin}/${KEY}/mcp` },
  ];
  for (const input of inputs) {
    patient.faults.intercept = undefined;
    const working = await examine({ ...input, call: CALL });
    expect(foundIn(working.body)).toContain('warning result_secrets.echoed');
    patient.faults.intercept = ({ headers, path }, response) =>
      reply(response.setHeader('www-authenticate', `Bearer error="${KEY}"`), 401, { headers, path });
    const refused = await examine(input);
    expect(refused.body.discovery).not.toEqual([]);
    expect((working.text + refused.text).toLowerCase()).not.toContain(KEY.slice(0, 8).toLowerCase());
  }
});

test("a secret of the server's own is named by its place, never by its value", async () => {
  const data = JSON.stringify({
    users: [{ apiKey: 'hunter-two', note: `ghp_${'a1'.repeat(18)}` }],
    nextPageToken: 'p2',
  });
  const run = () => ({ ...RESULT, content: [...RESULT.content, { type: 'text', text: data }] });
  const { url } = closedAfterTest(await startPatient([soundTool({ run })]));
  const { body, text } = await examine({ url, call: CALL });
  expect(body.findings.at(-1)).toMatchObject({
    check: 'result_secrets',
    detail: 'content.users.apiKey, content.users.note',
  });
  expect(text).not.toMatch(/hunter|ghp_/);
});

test('an edit is examined with the stored secrets, which never follow it to another origin', async () => {
  const [patient, other] = [closedAfterTest(await startPatient()), closedAfterTest(await startPatient())];
  const { id: toolId, rawMcpHeaderMasked: headers } = await addTool(patient.url, {
    rawMcpHeader: { 'X-Key': KEY },
  });
  await examine({ toolId, url: `${patient.origin}/v2/mcp`, headers });
  expect(patient.requests.find(({ path }) => path === '/v2/mcp')!.headers['x-key']).toBe(KEY);
  for (const given of [headers, undefined])
    expect((await examine({ toolId, url: other.url, headers: given })).status).toBe(400);
  expect(other.requests).toEqual([]);
});

test('OAuth discovery is shown request by request, and registers nothing', async () => {
  const { url, mcp, authority, counts } = closedAfterTest(await startOAuthServer());
  const { body } = await examine({ url });
  expect(body.discovery).toMatchObject([
    {
      method: 'POST',
      url,
      asked: 'initialize',
      status: 401,
      reply: expect.stringContaining('resource_metadata='),
    },
    { method: 'GET', url: `${mcp.origin}/.well-known/oauth-protected-resource/mcp`, status: 200 },
    {
      url: `${authority.issuer}/.well-known/oauth-authorization-server`,
      reply: expect.stringContaining('S256'),
    },
  ]);
  expect([foundIn(body), checkIn(body, 'description').reason, counts.registrations]).toEqual([
    [],
    'signIn',
    0,
  ]);
  expect(checkIn(body, 'oauth_callbacks').note).toContain('/oauth/mcp/callback');
});

test.each(['shared', 'contact'])(
  'with a %s grant it sees behind the sign-in, and shows no token',
  async (authSubject) => {
    const echo = soundTool({ _meta: {}, run: (_args, { requestInfo }) => requestInfo.headers.authorization });
    const server = closedAfterTest(await startOAuthServer([echo]));
    const { id: toolId } = await addTool(server.url, { authSubject });
    const contactId =
      authSubject === 'contact'
        ? (await instance.api.create('/contacts', { name: 'A', sourceId: toolId })).id
        : undefined;
    await server.connect(instance.api, toolId, 'someone', contactId);
    server.expireTokens();

    const { body, text } = await examine({ toolId, contactId, call: CALL });
    expect(checkIn(body, 'listing').note).toBe('2 server tools, once signed in');
    expect([body.ok, checkIn(body, 'result_secrets').status]).toEqual([true, 'warning']);
    for (const secret of server.authority.secrets) expect(text).not.toContain(secret);
  },
);

test('broken OAuth is only a warning for a server that works with the key it was given', async () => {
  const server = closedAfterTest(await startOAuthServer());
  server.authority.settings.metadata = { code_challenge_methods_supported: [] };
  server.resource.isOpen = ({ headers }) => headers.authorization === `Bearer ${KEY}`;
  const { body } = await examine({ url: server.url, headers: { Authorization: `Bearer ${KEY}` } });
  expect([body.ok, checkIn(body, 'oauth_pkce').status]).toEqual([true, 'warning']);
});

test('an origin that an admin has allowed is no longer a finding', async () => {
  const patient = closedAfterTest(await startPatient());
  patient.resources[CARD] = { text: '<script src="https://cdn.example/app.js"></script>' };
  const { id: toolId } = await addTool(patient.url);
  expect(foundIn((await examine({ toolId })).body)).toEqual(['failure card_origins.blocked']);
  await instance.api.create(`/tools/${toolId}/card-origins`, { origin: 'https://cdn.example' });
  expect(foundIn((await examine({ toolId })).body)).toEqual([]);
});

test('a tester examines stored tools only, and sees only their origin', async () => {
  const patient = closedAfterTest(await startPatient());
  patient.faults.intercept = ({ path }, response) =>
    path === '/team/blue' && response.writeHead(307, { location: '/team/blue/' }).end();
  const { id: toolId } = await addTool(`${patient.origin}/team/blue`);
  const api = restClient(
    instance.url,
    (await instance.api.create('/api-keys', { name: 'Tester', role: 'tester' })).key,
  );
  const { body, text } = await api.post('/doctor', { toolId });
  expect(foundIn(body)).toEqual(['warning redirects.followed']);
  expect(text).not.toContain('blue');
  for (const input of [
    { url: patient.url },
    { toolId, headers: { A: 'b' } },
    { toolId, authSubject: 'contact' },
  ])
    expect((await api.post('/doctor', input)).status).toBe(403);
});

test('the guard holds: a server that it refuses gets no request', async () => {
  const strict = closedAfterTest(await startInstance({ PATCHBAY_INTERNAL_CIDRS: '' }));
  const patient = closedAfterTest(await startPatient());
  for (const url of [patient.url, patient.url.replace('//', `//user:${KEY}@`), 'file:///card.html']) {
    const { body, text } = await examine({ url }, strict);
    expect(foundIn(body)).toEqual(['failure address.refused']);
    expect(text).not.toContain(KEY);
  }
  expect(patient.requests).toEqual([]);
});

test.each([
  [{}, 'url'],
  [{ url: 'not a url' }, 'url'],
  [{ url: 'https://orders.example', headers: { Host: 'other' } }, 'headers'],
])('%j is refused, naming the field', async (input, field) => {
  const { status, body } = await examine(input);
  expect([status, Object.keys(body.data.fields)]).toEqual([400, [field]]);
});

test('a large catalog gives a bounded report that still counts everything', async () => {
  const tools = Array.from({ length: 300 }, (_, index) =>
    soundTool({ name: `get_order_${index}`, description: '' }),
  );
  const { body } = await examine({ url: closedAfterTest(await startPatient(tools)).url });
  expect([body.findings.length, checkIn(body, 'description').omitted, body.counts.warnings]).toEqual([
    51, 250, 301,
  ]);
});
