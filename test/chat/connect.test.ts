import { describe, expect, it } from 'vitest';
import { finishAuthorization } from '@/lib/features/grants/callback';
import { addMember } from '../members/people';
import type { FixtureTool } from '../support/mcp-servers';
import { startOAuthServer } from '../support/oauth-server';
import { closedAfterTest } from '../support/suite';
import { collect, createWorld, resultsIn, toolsIn } from './world';

const world = createWorld();
const calling = (...names: string[]) => ({ calls: names.map((name) => ({ name: `crm__${name}` })) });

async function protectedChat({
  tools = [] as FixtureTool[],
  tool = {},
  ...options
}: Record<string, any> = {}) {
  const oauth = closedAfterTest(await startOAuthServer(tools));
  const { id: toolId } = await world.api.create('/tools', {
    displayName: 'CRM',
    name: 'crm',
    description: 'Deals and invoices.',
    mcpUrl: oauth.url,
    authSubject: 'contact',
    ...tool,
  });
  const contactId = await world.addContact();
  const chat = await world.chatOn(oauth.mcp, toolId, await world.addAgent(toolId, options), { contactId });
  return { ...chat, oauth, contactId, connect: () => oauth.connect(world.api, toolId, 'first', contactId) };
}

/** The model has called the stand-in. */
async function pausedChat() {
  const chat = await protectedChat();
  world.model.script(calling('connect'));
  const { body } = await chat.ask('Who am I?');
  const [item] = body.pending;
  return { ...chat, body, item, signIn: () => chat.oauth.codeFor(item.url, 'ada') };
}

async function everythingKept(chat: {
  messages: () => Promise<unknown>;
  executions: () => Promise<unknown>;
}) {
  const { runtime, logLines } = world.instance;
  const stored = [await runtime.db.messagePart.findMany(), await runtime.db.conversation.findMany()];
  return JSON.stringify([
    stored,
    await chat.executions(),
    logLines,
    world.model.requests.map(({ raw }) => raw),
  ]);
}

describe('a contact who has not connected', () => {
  it('gives the model one stand-in, and has the same question answered after connecting', async () => {
    const chat = await pausedChat();
    expect(world.model.requests[0]!.tools).toMatchObject([
      { name: 'crm__connect', description: expect.stringContaining('Deals and invoices.') },
    ]);
    expect(chat.body).toMatchObject({
      status: 'paused',
      pending: [{ kind: 'connect', text: expect.stringContaining('Connect CRM'), toolId: chat.toolId }],
    });
    expect(chat.server.received('tools/call')).toEqual([]);

    const code = await chat.signIn();
    world.model.script(calling('whoami'));
    const { body } = await chat.answer(chat.item.id, true, code);

    expect(body).toMatchObject({ content: 'Here is what I found: ada', status: 'done', pending: [] });
    expect(toolsIn(world.model.requests[1]!)).toEqual(['crm__whoami']);
    expect(await chat.messages()).toHaveLength(2);
    expect(await chat.executions()).toMatchObject([{ serverToolName: 'whoami', contactId: chat.contactId }]);
    const kept = await everythingKept(chat);
    for (const secret of [
      code,
      new URL(chat.item.url).searchParams.get('state')!,
      ...chat.oauth.authority.secrets,
    ])
      expect(kept).not.toContain(secret);
  });

  it('stays paused after a wrong code, no code, or the code of another contact', async () => {
    const chat = await pausedChat();
    const other = await world.api.create(`/tools/${chat.toolId}/authorize`, {
      contactId: await world.addContact(),
    });
    for (const code of ['AAAA-AAAA', await chat.oauth.codeFor(other.url, 'eve')]) {
      expect((await chat.answer(chat.item.id, true, code)).body).toMatchObject({
        code: 'BAD_REQUEST',
        data: { fields: { code: expect.stringContaining('wrong') } },
      });
    }
    expect((await chat.answer(chat.item.id, true)).body.code).toBe('AUTHORIZATION_REQUIRED');
    expect((await chat.reply()).status).toBe('paused');
    expect((await chat.answer(chat.item.id, true, await chat.signIn())).body.status).toBe('done');
  });

  it.each([
    ['alone', (code: string) => code],
    ['in another spelling', (code: string) => code.toLowerCase().replace('-', ' ')],
    ['in a sentence', (code: string) => `My code is ${code}, thanks`],
  ])('may type the code into the chat, %s', async (_how, spell) => {
    const chat = await pausedChat();
    const code = await chat.signIn();
    expect((await chat.ask('AAAA-AAAA')).status).toBe(400);
    world.model.script(calling('whoami'));
    expect((await chat.ask(spell(code))).body.content).toBe('Here is what I found: ada');
    expect(await everythingKept(chat)).not.toContain(spell(code));
  });

  it('may type the code after talking of something else', async () => {
    const chat = await pausedChat();
    const code = await chat.signIn();
    await chat.ask('ABCD-1234 is my order');
    expect((await chat.ask(code)).body.content).toBe('You said: I have connected CRM.');
    expect(toolsIn(world.model.requests.at(-1)!)).toEqual(['crm__whoami']);
    expect(await everythingKept(chat)).not.toContain(code);
  });

  it('may decline, and is not asked again in that reply', async () => {
    const chat = await pausedChat();
    world.model.script(calling('connect'), { text: 'Then I cannot tell.' });
    expect((await chat.answer(chat.item.id, false)).body).toMatchObject({
      content: 'Then I cannot tell.',
      status: 'done',
    });
    expect(resultsIn(world.model.requests[2]!)).toEqual(
      Array(2).fill(expect.stringContaining('chose not to connect')),
    );
    expect(await chat.executions()).toEqual([]);
  });

  it('is still waited for after a restart', async () => {
    const chat = await pausedChat();
    const code = await chat.signIn();
    const { api } = await world.afterCrash();
    world.model.script(calling('whoami'));
    const { body } = await api.post(`${chat.path}/pending/${chat.item.id}`, { accept: true, code });
    expect(body.content).toBe('Here is what I found: ada');
  });

  it('connects from the catalog, with no model', async () => {
    const chat = await protectedChat({ model: null });
    expect((await chat.catalog()).results).toMatchObject([{ name: 'connect', isStandIn: true }]);
    await chat.command('connect');
    const [waiting] = (await chat.reply()).parts;
    expect(waiting).toMatchObject({ state: 'awaiting_connection', isStandIn: true });

    await chat.connect();
    expect((await chat.answer(waiting.id, true)).body.status).toBe('done');
    expect((await chat.catalog()).results).toMatchObject([{ name: 'whoami', isStandIn: false }]);
    expect(chat.calls()).toEqual([]);
  });

  it('is told when the tool takes a credential, and goes on once there is one', async () => {
    const contactId = await world.addContact();
    const chat = await world.chatWith([{ name: 'whoami' }], {
      tool: { name: 'crm', authSubject: 'contact' },
      as: { contactId },
    });
    chat.server.intercept(
      ({ path }, response) => path.includes('.well-known') && response.writeHead(404).end(),
    );
    world.model.script(calling('connect'));
    const [item] = (await chat.ask()).body.pending;
    expect(item).toMatchObject({ kind: 'connect', text: expect.stringContaining('needs a credential') });
    expect(item.url).toBeUndefined();
    expect((await chat.answer(item.id, true)).status).toBe(409);

    await world.api.create(`/contacts/${contactId}/mcp-credentials`, {
      toolId: chat.toolId,
      headers: { 'X-Key': 'own-key' },
    });
    world.model.script(calling('whoami'));
    expect((await chat.answer(item.id, true)).body.status).toBe('done');
    expect(chat.server.received('tools/call').at(-1)).toMatchObject({
      headers: { 'x-key': 'own-key' },
      message: { params: { name: 'whoami' } },
    });
  });
});

describe('a call that is refused for want of authorization', () => {
  it('waits with its neighbours for one connection, and then each runs once', async () => {
    const ran: string[] = [];
    const chat = await protectedChat({
      tools: [{ name: 'send_note', run: ({ to }: any) => `${ran.push(to)}` }],
    });
    await chat.connect();
    world.model.script(() => {
      chat.oauth.expireTokens();
      chat.oauth.authority.refreshTokens.clear();
      return { calls: ['a', 'b'].map((to) => ({ name: 'crm__send_note', arguments: { to } })) };
    });
    const { pending } = (await chat.ask()).body;
    expect(pending).toMatchObject([{ kind: 'connect' }]);
    expect(ran).toEqual([]);

    const { body } = await chat.answer(
      pending[0].id,
      true,
      await chat.oauth.codeFor(pending[0].url, 'first'),
    );
    expect(body.status).toBe('done');
    expect(ran.toSorted()).toEqual(['a', 'b']);
    expect(world.model.requests).toHaveLength(2);
  });

  it('asks for the wider scope, and keeps the approval that it was given', async () => {
    const chat = await protectedChat({
      tools: [{ name: 'refund', run: () => 'refunded' }],
      choice: { askFirst: ['refund'] },
    });
    chat.oauth.resource.scopes.refund = 'money';
    await chat.connect();
    world.model.script(calling('refund'));
    const [approval] = (await chat.ask()).body.pending;
    const [item] = (await chat.answer(approval.id, true)).body.pending;
    expect(new URL(item.url).searchParams.get('scope')).toContain('money');

    const { body } = await chat.answer(item.id, true, await chat.oauth.codeFor(item.url, 'first'));
    expect(body).toMatchObject({ content: 'Here is what I found: refunded', status: 'done' });
  });

  it('is not approved by connecting', async () => {
    const chat = await protectedChat({ tools: [{ name: 'refund' }], choice: { askFirst: ['refund'] } });
    await chat.command('refund');
    const [waiting] = (await chat.reply()).parts;
    await chat.connect();
    expect((await chat.answer(waiting.id, true)).body.pending).toMatchObject([{ kind: 'approve' }]);
    expect(chat.calls()).toEqual([]);
  });
});

it("never asks a contact for the organization's grant", async () => {
  const chat = await protectedChat({ tool: { authSubject: 'shared', mcpAllowedTools: ['whoami'] } });
  expect((await chat.ask()).body).toMatchObject({
    status: 'done',
    pending: [],
    notices: [{ kind: 'server_missing', subject: 'CRM' }],
  });
  expect(toolsIn(world.model.requests[0]!)).toEqual([]);
});

it('asks a member for their own account', async () => {
  const { oauth, toolId, agentId } = await protectedChat({ tool: { authSubject: 'member' } });
  const member = await addMember(world.instance, world.api, 'member');
  const { conversations, grants } = member.console();
  const { id } = await conversations.create({ agentId });
  world.model.script(calling('connect'), calling('whoami'));
  await collect(conversations.send({ id, content: 'Who am I?' }));
  const [waiting] = (await conversations.get({ id })).messages[1]!.parts as any[];
  expect(waiting.state).toBe('awaiting_connection');

  const { url } = await grants.authorize({ id: toolId, handOver: 'popup' });
  const query = (await oauth.authority.authorize(url, { login: 'grace' })).searchParams;
  const { code } = (await finishAuthorization(world.instance.runtime, query, member.sessionId))
    .outcome as any;
  await collect(conversations.decide({ id, pendingId: waiting.id, accept: true, code }));
  expect((await conversations.get({ id })).messages[1]!.parts.at(-1)).toEqual({
    type: 'text',
    text: 'Here is what I found: grace',
  });
});
