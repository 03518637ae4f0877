import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createOrdersServer } from '../examples/orders/server.mjs';
import { listenOnLoopback } from './support/loopback';
import { startMcpServer } from './support/mcp-servers';
import { startModelStandIn } from './support/model-stand-in';
import { ADMIN } from './support/rest-client';
import { scratchDirectory } from './support/scratch';
import { closedAfterTest, sharedInstance } from './support/suite';

// The manual's examples, read from its pages and run in a shell. Only the addresses of other people's servers change.

const instance = sharedInstance();

const PRELUDE = `set -e
patchbay() { node bin/patchbay.mjs "$@"; }
# Enough of jq for \`jq -r .name\`, so that the tests need none installed.
jq() { node -p "JSON.parse(fs.readFileSync(0, 'utf8'))$2"; }
`;

function example(page: string, language = 'sh', index = 0): string {
  const blocks = readFileSync(`docs/${page}.md`, 'utf8').matchAll(
    new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'),
  );
  return [...blocks][index]![1]!;
}

async function run(script: string, variables: Record<string, string> = {}, cwd = resolve()): Promise<string> {
  expect(script.replaceAll(/^#.*/gm, ''), 'an address beyond this machine').not.toMatch(
    /https?:\/\/(?!127\.0\.0\.1)/,
  );
  const keys = { PATCHBAY_API_KEY: ADMIN.apiKey, PATCHBAY_ADMIN_API_KEY: ADMIN.apiKey };
  const env = { PATH: process.env.PATH, PATCHBAY_URL: instance.url, ...keys, ...variables } as any;
  return (await promisify(execFile)('bash', ['-c', PRELUDE + script], { cwd, env })).stdout;
}

const answerTo = async (...given: Parameters<typeof run>) => JSON.parse(await run(...given));

async function orderAgent(slug: string) {
  const { api } = instance;
  const model = closedAfterTest(await startModelStandIn());
  const settings = {
    provider: 'openai_compatible',
    model: 'stand-in',
    baseUrl: model.url,
    contextWindow: 32_000,
  };
  const { id: modelId } = await api.create('/models', { name: slug, ...settings });
  const { toolId } = await api.create('/tools/example', {});
  await api.patch(`/tools/${toolId}`, { mcpAllowedTools: ['get_order_status', 'cancel_order'] });
  const agent = await api.create('/agents', { name: slug, slug, modelId, tools: [{ toolId }] });
  return { model, variables: { AGENT_ID: agent.id, TOOL_ID: toolId } };
}

test('the main job over REST', async () => {
  const crm = closedAfterTest(
    await startMcpServer([{ name: 'get_customer', run: ({ id }) => `Customer ${id}` }]),
  );
  const model = closedAfterTest(await startModelStandIn());
  model.script({ calls: [{ name: 'crm__get_customer', arguments: { id: '42' } }] }, { text: 'A regular.' });
  const script = example('api', 'sh', 1)
    .replace('https://crm.example.com/mcp', crm.url)
    .replace('https://api.openai.com/v1', model.url);
  expect(await run(script)).toMatch(
    /"name":"get_customer".*Customer 42.*"content":"A regular\.".*"count":2/s,
  );
});

test('a completion pauses as the manual shows', async () => {
  const { model, variables } = await orderAgent('pausing');
  model.script({ calls: [{ name: 'orders__cancel_order', arguments: { order_id: 'A-1002' } }] });
  const answer = await run(example('completions'), variables);
  const withoutIds = answer.replaceAll(/"(conv|msg)_[a-z\d]+/g, '"$1_…');
  expect(JSON.parse(withoutIds)).toMatchObject(JSON.parse(example('completions', 'json')));
});

test('a file is uploaded and sent', async () => {
  const { model, variables } = await orderAgent('refunds');
  const { path, remove } = scratchDirectory();
  onTestFinished(remove);
  writeFileSync(join(path, 'receipt.jpg'), readFileSync('docs/playground.png'));
  model.script({ text: 'Refunded.' });
  expect(await answerTo(example('files'), variables, path)).toMatchObject({ content: 'Refunded.' });
});

test('the gateway, with curl and with the SDK', async () => {
  const { variables } = await orderAgent('beside-the-gateway');
  const script = `${example('gateway')}\nnode --input-type=module -e "$PROGRAM"`;
  const output = await run(script, { ...variables, PROGRAM: example('gateway', 'js') });
  expect(output).toMatch(/"name":"orders__get_order_status".*Order A-1001 is shipped/s);
});

test("a contact's credential, an invitation and the doctor over REST", async () => {
  const { variables } = await orderAgent('others');
  expect(await answerTo(example('identity'), variables)).toHaveProperty('widgetToken');
  expect((await answerTo(example('members'))).url).toContain('/invite?token=');
  expect(await answerTo(example('doctor', 'sh', 1), variables)).toMatchObject({ findings: [] });
});

test('a contact connects with a link and a code', async () => {
  const { toolId, contactId } = await instance.api.create('/tools/example', { mode: 'oauth' });
  const variables = { TOOL_ID: toolId, CONTACT_ID: contactId };
  const [helper, start, confirm] = example('oauth').split('\n\n');
  const link = new URL((await answerTo(`${helper}\n${start}`, variables)).url);
  const body = new URLSearchParams({ customer: 'a', decision: 'allow' });
  const allowed = await fetch(link, {
    method: 'POST',
    redirect: 'manual',
    headers: { origin: link.origin },
    body,
  });
  const callback = await fetch(allowed.headers.get('location')!, { headers: { accept: 'application/json' } });
  const script = `${helper}\n${confirm!.replace('7K2M-QX4D', (await callback.json()).code)}`;
  expect(await answerTo(script, variables)).toMatchObject({ status: 'active' });
});

test('the doctor as a command', async () => {
  const { origin } = closedAfterTest(await listenOnLoopback(createOrdersServer()));
  const script = (example('doctor') + example('servers')).replaceAll('http://127.0.0.1:3100', origin);
  const output = await run(script, { TOKEN: 'token-0123456789' });
  expect(output.match(/^No failures/gm)).toHaveLength(3);
  expect(output).toContain('"findings"');
});

test('credits are topped up and enforced', async () => {
  expect(await run(example('credits'))).toContain('Invoice 114');
  expect((await instance.api.get('/credits')).body).toMatchObject({
    balance: 1000,
    enforced: true,
    writePrice: 5,
  });
});
