import { expect, test } from 'vitest';
import { readOnly } from '../chat/world';
import { createWidgetWorld } from './world';

const world = createWidgetWorld();

test('an inbox starts closed to strangers, takes what people paste, and changes only what it is given', async () => {
  const { agentId } = await world.addInbox();
  const { status, body: inbox } = await world.api.post('/inboxes', {
    name: ' Support ',
    agentId,
    allowedOrigins: [' HTTPS://Shop.Example.com/cart?x=1 ', 'shop.example.com', '', 'http://localhost:5173/'],
    primaryColor: ' F80 ',
  });
  expect(status).toBe(201);
  expect(inbox).toMatchObject({
    name: 'Support',
    isActive: true,
    allowsAnonymous: false,
    showsCards: true,
    allowedOrigins: ['https://shop.example.com', 'http://localhost:5173'],
    primaryColor: '#ff8800',
  });

  const path = `/inboxes/${inbox.id}`;
  const updatedAt = expect.any(String);
  expect((await world.api.patch(path, { greeting: 'Hi' })).body).toEqual({
    ...inbox,
    greeting: 'Hi',
    updatedAt,
  });
  expect((await world.api.patch(path, { ...inbox, primaryColor: '' })).body).toEqual({
    ...inbox,
    primaryColor: null,
    updatedAt,
  });
  await world.api.patch(path, { allowsAnonymous: true });
  expect((await world.api.delete(path)).status).toBe(204);
  expect((await world.api.get(path)).status).toBe(404);

  const trail = (await world.api.get(`/audit-events?targetId=${inbox.id}`)).body.results;
  expect(trail.slice(0, 2)).toMatchObject([
    { action: 'inbox.deleted', details: { name: 'Support' } },
    { action: 'inbox.updated', details: { allowsAnonymous: true } },
  ]);
});

test.each([
  ['allowedOrigins', ['*']],
  ['allowedOrigins', ['https://*.example.com']],
  ['allowedOrigins', ['http://shop.example.com']],
  ['allowedOrigins', ["https://a.example; script-src 'unsafe-eval'"]],
  ['primaryColor', 'red; background: url(x)'],
  ['name', ' '],
])('%s of %j is refused by name, and nothing is saved', async (field, value) => {
  const { path } = await world.addInbox();
  const { status, body } = await world.api.patch(path, { greeting: 'New', [field]: value });
  expect([status, Object.keys(body.data.fields)]).toEqual([400, [field]]);
  expect((await world.api.get(path)).body.greeting).toBe('');
});

test('the list of what strangers could call includes what only cards call, and leaves out what is off', async () => {
  const tools = [
    { name: 'get_hours', ...readOnly },
    { name: 'delete_order', annotations: { destructiveHint: true } },
    { name: 'get_layout', ...readOnly, _meta: { ui: { visibility: ['app'] } } },
    { name: 'get_unselected', ...readOnly, _meta: { ui: { visibility: ['app'] } } },
  ];
  const { agentId, toolId } = await world.addInbox(tools);
  const personal = await world.addTool(tools, { tool: { displayName: 'Personal', authSubject: 'contact' } });
  const serverTools = ['get_hours', 'delete_order', 'get_layout'];
  await world.api.patch(`/agents/${agentId}`, {
    tools: [{ toolId, serverTools }, { toolId: personal.toolId }],
  });

  expect((await world.api.get(`/agents/${agentId}/anonymous-access`)).body).toMatchObject({
    results: [
      { name: 'get_hours', readOnly: true, destructive: false, onlyFromCards: false },
      { name: 'delete_order', readOnly: false, destructive: true },
      { name: 'get_layout', onlyFromCards: true },
    ],
    unknown: [],
    notOffered: [{ name: 'Personal' }],
  });
});
