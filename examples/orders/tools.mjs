import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { dateInDays, describeOrder, findOrder, orderSchema, sampleOrders } from './orders.mjs';

/** @import { CallToolResult } from '@modelcontextprotocol/sdk/types.js' */
/** @import { Order } from './orders.mjs' */

const CARD_URI = 'ui://orders/order-card.html';
const CARD_MIME_TYPE = 'text/html;profile=mcp-app';
const CARD_HTML = readFileSync(new URL('card.html', import.meta.url), 'utf8');
// Hosts read one key or the other, so give both.
const CARD_LINK = { ui: { resourceUri: CARD_URI }, 'ui/resourceUri': CARD_URI };
const CARD = {
  uri: CARD_URI,
  mimeType: CARD_MIME_TYPE,
  text: CARD_HTML,
  _meta: { ui: { prefersBorder: true } },
};

const SAMPLE_IDS = sampleOrders().map((order) => order.order_id);
const SAMPLE_HINT = `The sample orders are ${SAMPLE_IDS.join(', ')}.`;

const inputSchema = z.object({
  order_id: z.string().meta({ description: "The order's id, such as A-1001.", examples: SAMPLE_IDS }),
});

/**
 * The card draws `structuredContent`. The text serves models, and hosts that show no cards.
 * @param {Order} order
 * @returns {CallToolResult}
 */
function answer(order) {
  return { content: [{ type: 'text', text: describeOrder(order) }], structuredContent: order };
}

/**
 * A copy in the result saves the host a `resources/read`.
 * @param {CallToolResult} result
 * @returns {CallToolResult}
 */
function withCard(result) {
  return { ...result, content: [...result.content, { type: 'resource', resource: CARD }] };
}

/**
 * An `isError` result, unlike a protocol error, reaches the model, which can then correct itself.
 * @param {string} text
 * @returns {CallToolResult}
 */
function refuse(text) {
  return { content: [{ type: 'text', text }], isError: true };
}

/**
 * Someone else's order gets the same answer as one that does not exist.
 * @param {Order[]} orders
 * @param {string} id
 */
function refuseUnknown(orders, id) {
  const known = orders.map((order) => order.order_id).join(', ');
  return refuse(`This account has no order "${id.trim()}". It has ${known}.`);
}

/** @param {Order[]} orders */
export function createMcpServer(orders) {
  const server = new McpServer(
    { name: 'orders', title: 'Orders', version: '1.0.0' },
    { capabilities: { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [CARD_MIME_TYPE] } } } },
  );

  server.registerTool(
    'get_order_status',
    {
      title: 'Get order status',
      description: `Get one order's status, items and delivery estimate. ${SAMPLE_HINT}`,
      inputSchema,
      outputSchema: orderSchema,
      annotations: { readOnlyHint: true, openWorldHint: false },
      _meta: CARD_LINK,
    },
    ({ order_id }) => {
      const order = findOrder(orders, order_id);
      return order ? withCard(answer(order)) : refuseUnknown(orders, order_id);
    },
  );

  server.registerTool(
    'cancel_order',
    {
      title: 'Cancel order',
      description: 'Cancel an order that has not shipped yet. This cannot be undone.',
      inputSchema,
      outputSchema: orderSchema,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    ({ order_id }) => {
      const order = findOrder(orders, order_id);
      if (!order) return refuseUnknown(orders, order_id);
      if (order.status !== 'placed' && order.status !== 'packed') {
        return refuse(`Order ${order.order_id} is already ${order.status}, so it cannot be cancelled.`);
      }
      order.status = 'cancelled';
      order.history.push({ status: 'cancelled', date: dateInDays(0) });
      delete order.estimated_delivery;
      return answer(order);
    },
  );

  server.registerResource('order_card', CARD_URI, { title: 'Order card', mimeType: CARD_MIME_TYPE }, () => ({
    contents: [CARD],
  }));

  return server;
}
