// The gateway that the official conformance suite tests as a server. See scripts/conformance/as-server.mjs.
import { once } from 'node:events';
import { request as forward } from 'node:http';
import { addGateway } from '../gateway/world';
import type { Generation } from '../support/asking-servers';
import { startInstance } from '../support/instance';
import { listenOnLoopback } from '../support/loopback';
import { startServerOf } from '../support/modern-server';
import { ASKING_TOOLS } from './asking-tools';
import { PLAIN_TOOLS, RESOURCES } from './plain-tools';

const generation = process.argv[2] as Generation;
const tools = [...PLAIN_TOOLS, ...ASKING_TOOLS[generation]].map((tool) => ({
  description: 'For the conformance suite.',
  ...tool,
}));
const upstream = await startServerOf(generation, tools, RESOURCES);

// The suite sends no key. This adds one, and changes nothing else.
const front = await listenOnLoopback((request, response) => {
  const headers = [...request.rawHeaders, 'authorization', gateway.authorization];
  const onward = forward(gateway.url, { method: request.method, headers: headers as any }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode!, reply.rawHeaders));
  });
  response.on('close', () => onward.destroy());
  request.pipe(onward).on('error', () => response.destroy());
});
const instance = await startInstance({ PATCHBAY_URL: front.origin });
const tool = await instance.api.create('/tools', { displayName: 'Conformance', mcpUrl: upstream.url });
const gateway = await addGateway(instance, [tool.id]);

process.send!(`${front.origin}/mcp`);
await once(process, 'disconnect');
await front.close();
await instance.close();
await upstream.close();
