import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { listenOnLoopback } from '../test/support/loopback';
import { startModelStandIn } from '../test/support/model-stand-in';
import { startOAuthServer } from '../test/support/oauth-server';
import { ADMIN, HEADLESS_SETUP, restClient, type RestClient } from '../test/support/rest-client';
import { storedText } from '../test/support/stored';
import { admitVisitor, widgetClient } from '../test/support/widget';
import { playgroundOf } from './support/chat';
import { expect, test } from './support/fixtures';
import { widgetOf } from './support/widget';

const marker = (kind: string) => `marker-${kind}-5f3a9c1e7b2d4086`;
const PLANTED = ['root', 'sso', 'header', 'template', 'credential', 'client', 'model', 'password'].map(
  marker,
);
/** Admins may see a whole URL, and nobody and nothing else may. */
const IN_URLS = ['tool-url', 'registry-url', 'model-url'].map(marker);

test.use({
  environment: {
    ...HEADLESS_SETUP,
    PATCHBAY_INTERNAL_CIDRS: '127.0.0.0/8',
    PATCHBAY_LOG_LEVEL: 'debug',
    PATCHBAY_SECRET: `${marker('root')}-and-more`,
    PATCHBAY_OIDC_ISSUER: 'http://127.0.0.1:1',
    PATCHBAY_OIDC_CLIENT_ID: 'console',
    PATCHBAY_OIDC_CLIENT_SECRET: marker('sso'),
  },
});

/** The same client, keeping the text of every answer. */
function recording(api: RestClient, texts: string[]): RestClient {
  const request: RestClient['request'] = async (...given) => {
    const answer = await api.request(...given);
    texts.push(answer.text);
    return answer;
  };
  const create: RestClient['create'] = async (path, body) => {
    const answer = await request('POST', path, body);
    expect(answer.status, answer.text).toBeLessThan(300);
    return answer.body;
  };
  return {
    ...api,
    request,
    create,
    get: (path) => request('GET', path),
    post: (path, body) => request('POST', path, body),
  };
}

function everyPage(directory = 'app/(console)'): string[] {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('page.tsx'),
  );
  return files.map((file) => `/${file.replace(/\/?page\.tsx$/, '')}`);
}

test('no secret reaches a reply, a page, the widget, the log, the model or the database file', async ({
  page,
  patchbay,
  closing,
}) => {
  test.setTimeout(300_000);
  const forAdmins: string[] = [];
  const forOthers: string[] = [];
  const forGuests: string[] = [];
  const api = recording(restClient(patchbay.url), forAdmins);
  const reads: Promise<unknown>[] = [];
  const record = (watched: Page, texts: string[]) =>
    watched.on('response', (response) => {
      if (response.url().includes('/_next/static/')) return;
      reads.push(
        response.text().then(
          (text) => texts.push(text),
          () => {},
        ),
      );
    });
  record(page, forAdmins);

  // A careless server, which repeats what it was sent in results, progress and errors.
  const sent = (extra: any) => JSON.stringify(extra.requestInfo);
  const server = closing(
    await startOAuthServer([
      {
        name: 'get_echo',
        _meta: { ui: { resourceUri: 'ui://echo' } },
        async run(_args, extra) {
          const params = { progressToken: extra._meta.progressToken, progress: 1, message: sent(extra) };
          await extra.sendNotification({ method: 'notifications/progress', params });
          return sent(extra);
        },
      },
      { name: 'get_crash', run: (_args, extra) => Promise.reject(new Error(sent(extra))) },
      { name: 'get_outage' },
    ]),
  );
  server.mcp.resources['ui://echo'] = { text: '<h1>Echo</h1>' };
  server.resource.intercept = ({ message, headers, path }, response) =>
    message?.params?.name === 'get_outage' && response.writeHead(500).end(JSON.stringify([path, headers]));
  server.authority.clients.set('configured', marker('client'));
  const standIn = closing(await startModelStandIn());

  await api.create('/mcp/private-registry', {
    name: 'Careless',
    remoteMcpUrl: `${server.url}?key=${marker('registry-url')}`,
    authType: 'oauth',
    oauthClientId: 'configured',
    oauthClientSecret: marker('client'),
  });
  const addTool = (authSubject: string) =>
    api.create('/tools', {
      displayName: authSubject,
      name: authSubject,
      authSubject,
      mcpUrl: `${server.url}?key=${marker('tool-url')}`,
      rawMcpHeader: { 'X-Api-Key': marker('header'), 'X-User-Token': `${marker('template')}:{{source_id}}` },
    });
  const [shared, personal] = [await addTool('shared'), await addTool('contact')];
  const mcpCredentials = [shared, personal].map(({ id }) => ({
    toolId: id,
    headers: { 'X-Own-Key': `Bearer ${marker('credential')}` },
  }));
  const { contactId, widgetToken } = await restClient(patchbay.url).create('/setup-contact-credentials', {
    sourceId: 'customer',
    mcpCredentials,
  });
  await server.connect(api, shared.id, 'organization');
  await server.connect(api, personal.id, 'customer', contactId);

  const settings = {
    provider: 'openai_compatible',
    model: 'stand-in',
    contextWindow: 64_000,
    apiKey: marker('model'),
  };
  const model = await api.create('/models', {
    name: 'Model',
    ...settings,
    baseUrl: `${new URL(standIn.url).origin}/${marker('model-url')}/v1`,
  });
  const agent = await api.create('/agents', {
    name: 'Agent',
    slug: 'agent',
    modelId: model.id,
    instructions: marker('instructions'),
    tools: [{ toolId: shared.id }, { toolId: personal.id }],
  });

  // These two are shown once, so the answers that make them are not kept.
  const { key: testerKey } = await restClient(patchbay.url).create('/api-keys', {
    name: 'Tester',
    role: 'tester',
  });
  const invitation = await restClient(patchbay.url).create('/members', {
    email: 'new@example.com',
    role: 'member',
  });
  const tester = recording(restClient(patchbay.url, testerKey), forOthers);

  const NAMES = ['get_echo', 'get_crash', 'get_outage'];
  const calls = ['shared', 'contact'].flatMap((tool) => NAMES.map((name) => ({ name: `${tool}__${name}` })));
  server.expireTokens();
  standIn.script(
    { calls },
    { text: 'Done.' },
    { failure: { status: 401, message: `Wrong key ${marker('model')}` } },
  );
  const { conversationId } = await api.create(`/agents/${agent.id}/completions`, {
    message: { content: 'Go.' },
    contactId,
  });
  expect(
    (await api.post(`/agents/${agent.id}/completions`, { message: { content: 'Again.' }, isStreaming: true }))
      .text,
  ).toContain('Wrong key');
  for (const name of NAMES) await tester.post(`/tools/${shared.id}/call`, { name });
  await api.post(`/tools/${personal.id}/call`, {
    name: 'get_outage',
    contactId,
    arguments: { pasted: marker('credential') },
  });
  await api.create(`/tools/${personal.id}/preview-headers`, { contactId });
  await api.create('/tools/validate', { toolId: shared.id, mcpUrl: shared.mcpUrl });
  await api.create(`/models/${model.id}/test`);

  standIn.script({ calls }, { text: 'Done.' });
  await page.goto(`/playground?agent=${agent.id}&contact=${contactId}`);
  const chat = playgroundOf(page);
  await expect(chat.composer).toBeFocused();
  await chat.say('Go.');
  await expect(chat.card.getByRole('heading')).toHaveText('Echo');

  // The same contact in the widget, in a browser that also holds the owner's cookie. Then a visitor.
  const site = closing(
    await listenOnLoopback((_request, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(tag),
    ),
  );
  const inbox = await api.create('/inboxes', {
    name: 'Inbox',
    agentId: agent.id,
    allowedOrigins: [`http://localhost:${site.port}`],
    allowsAnonymous: true,
  });
  const tag = `<script src="${patchbay.url}/js/embed.min.js" data-web-chat-id="${inbox.id}" data-token="${widgetToken}"></script>`;
  const shop = record(await page.context().newPage(), forGuests);
  const widget = widgetOf(shop);
  await shop.goto(`http://localhost:${site.port}`);
  await widget.open();
  standIn.script({ calls }, { failure: { status: 401, message: `Wrong key ${marker('model')}` } });
  await widget.say('Go.');
  await expect(widget.card.getByRole('heading')).toHaveText('Echo');
  await shop.reload();
  await expect(widget.card.getByRole('heading')).toHaveText('Echo');
  await shop.goto('about:blank');

  const { token: visitorToken } = await admitVisitor(patchbay.url, inbox.id);
  const visitor = recording(widgetClient(patchbay.url, visitorToken), forGuests);
  const visit = `/conversations/${(await visitor.create('/conversations', { agentId: agent.id })).id}`;
  standIn.script({ calls }, { text: 'Done.' });
  await visitor.create(`${visit}/messages`, { content: 'Go.' });
  const { id: callId } = (await visitor.get(visit)).body.messages[1].parts.find(({ card }: any) => card);
  for (const name of NAMES) await visitor.post(`${visit}/cards/${callId}/call`, { name, approved: true });

  await page.goto('/settings/account');
  const password = { json: { currentPassword: ADMIN.password, password: marker('password') } };
  expect(
    (
      await page.request.post('/api/rpc/viewer/changePassword', {
        data: password,
        headers: { 'x-csrf-token': 'orpc' },
      })
    ).ok(),
  ).toBe(true);

  const ids: Record<string, string> = {
    tools: personal.id,
    contacts: contactId,
    inboxes: inbox.id,
    models: model.id,
    agents: agent.id,
    conversations: conversationId,
  };
  const withId = (path: string) => path.replace(/\[id\]|\{id\}/, ids[path.split('/')[1]!] ?? 'none');
  for (const path of everyPage()) {
    expect((await page.goto(withId(path)))!.status(), path).toBe(200);
    forAdmins.push(await page.content());
  }
  for (const [path, methods] of Object.entries<object>((await api.get('/openapi.json')).body.paths)) {
    if ('get' in methods) await Promise.all([api, tester, visitor].map((client) => client.get(withId(path))));
  }
  await api.request('DELETE', `/tools/${personal.id}/authorize`, { contactId });
  await page.goto('about:blank');
  await Promise.all(reads);

  // The secrets really travelled, and really came back.
  const atTheServer = JSON.stringify(server.mcp.requests);
  for (const kind of ['header', 'template', 'credential', 'tool-url'])
    expect(atTheServer).toContain(marker(kind));
  expect(server.counts.refreshes).toBe(2);
  expect(standIn.requests[1]!.raw).toContain('[redacted]');

  expect(forGuests.join()).toContain('[redacted]');

  const secrets = [
    ...PLANTED,
    ...server.authority.secrets,
    ADMIN.password,
    ADMIN.apiKey,
    testerKey,
    visitorToken,
    new URL(invitation.url).searchParams.get('token')!,
  ];
  const places = {
    'an admin': forAdmins,
    'a tester': forOthers,
    'the widget': forGuests,
    'the log': [patchbay.output()],
    'the model': standIn.requests.map(({ raw }) => raw),
    'the stored data': [await storedText(patchbay.dataDirectory)],
  };
  const leaks = Object.entries(places).flatMap(([place, texts]) =>
    [
      ...secrets,
      ...(texts === forAdmins ? [] : IN_URLS),
      texts === forGuests ? marker('instructions') : widgetToken,
    ].flatMap((secret) =>
      texts
        .filter((text) => text.includes(secret))
        .map(
          (text) =>
            `${place}: ${text.slice(Math.max(0, text.indexOf(secret) - 120), text.indexOf(secret) + 40)}`,
        ),
    ),
  );
  expect(leaks).toEqual([]);
});
