import { randomUUID } from 'node:crypto';
import { createWorld } from '../chat/world';
import type { FixtureTool } from '../support/mcp-servers';
import { eventsIn, type RestClient } from '../support/rest-client';
import { admitVisitor, widgetClient } from '../support/widget';

export function createWidgetWorld() {
  const world = createWorld();

  /** An inbox that allows visitors, on a new agent with one tool. */
  async function addInbox(
    tools: FixtureTool[] = [],
    options: Parameters<typeof world.addTool>[1] = {},
    fields: object = {},
  ) {
    const { server, toolId } = await world.addTool(tools, options);
    const agentId = await world.addAgent(toolId, options);
    const { id } = await world.api.create('/inboxes', {
      name: 'Support',
      agentId,
      allowsAnonymous: true,
      ...fields,
    });
    const { url } = world.instance;

    const guestOn = (api: RestClient) => ({
      api,
      /** Starts a conversation and sends its first message. */
      async ask(content = 'Hello') {
        const path = `/conversations/${(await api.create('/conversations', { agentId })).id}`;
        const answer = await api.post(`${path}/messages`, { content });
        return {
          ...answer,
          path,
          events: eventsIn(answer.text),
          reply: async () => (await api.get(path)).body.messages.at(-1),
        };
      },
      status: async () => (await api.get('/conversations')).status,
    });
    return {
      id: id as string,
      path: `/inboxes/${id}`,
      server,
      toolId,
      agentId,
      async contact(sourceId: string = randomUUID()) {
        const session = await world.api.create('/setup-contact-credentials', {
          sourceId,
          inboxId: id,
          mcpCredentials: [],
        });
        const token: string = session.widgetToken;
        return { id: session.contactId as string, sourceId, token, ...guestOn(widgetClient(url, token)) };
      },
      async visitor() {
        const { token } = await admitVisitor(url, id);
        return { token, ...guestOn(widgetClient(url, token)) };
      },
    };
  }
  return Object.assign(world, { addInbox });
}
