import { z } from 'zod';

const DAY_MS = 24 * 60 * 60 * 1000;

export const orderSchema = z.object({
  order_id: z.string(),
  status: z.enum(['placed', 'packed', 'shipped', 'delivered', 'cancelled']),
  items: z.array(z.object({ name: z.string(), quantity: z.int(), unit_price: z.number() })),
  total: z.number(),
  currency: z.string().describe('ISO 4217 code.'),
  history: z.array(z.object({ status: z.string(), date: z.string() })).describe('Oldest step first.'),
  estimated_delivery: z.string().optional().describe('A date, until the order is delivered or cancelled.'),
  tracking_number: z.string().optional(),
});
/** @typedef {z.infer<typeof orderSchema>} Order */

/** @param {number} offset */
export function dateInDays(offset) {
  return new Date(Date.now() + offset * DAY_MS).toISOString().slice(0, 10);
}

/**
 * Stands where your own order system would.
 * @returns {Order[]}
 */
export function sampleOrders() {
  return [
    {
      order_id: 'A-1001',
      status: 'shipped',
      items: [
        { name: 'Studio headphones', quantity: 1, unit_price: 149 },
        { name: 'Patch cable, 30 cm', quantity: 4, unit_price: 6.5 },
      ],
      total: 175,
      currency: 'USD',
      history: [
        { status: 'placed', date: dateInDays(-3) },
        { status: 'packed', date: dateInDays(-2) },
        { status: 'shipped', date: dateInDays(-1) },
      ],
      estimated_delivery: dateInDays(2),
      tracking_number: 'TRK-4820-1937',
    },
    {
      order_id: 'A-1002',
      status: 'placed',
      items: [{ name: 'USB audio interface', quantity: 1, unit_price: 219 }],
      total: 219,
      currency: 'USD',
      history: [{ status: 'placed', date: dateInDays(0) }],
      estimated_delivery: dateInDays(5),
    },
    {
      order_id: 'A-1003',
      status: 'delivered',
      items: [
        { name: 'Condenser microphone', quantity: 1, unit_price: 99 },
        { name: 'Pop filter', quantity: 2, unit_price: 12 },
      ],
      total: 123,
      currency: 'USD',
      history: [
        { status: 'placed', date: dateInDays(-9) },
        { status: 'packed', date: dateInDays(-8) },
        { status: 'shipped', date: dateInDays(-7) },
        { status: 'delivered', date: dateInDays(-4) },
      ],
      tracking_number: 'TRK-7716-0452',
    },
  ];
}

/** @typedef {{ id: string, name: string, orders: Order[] }} Customer */

/**
 * The same orders, each with its owner.
 * @returns {Customer[]}
 */
export function sampleCustomers() {
  const orders = sampleOrders();
  return [
    { id: 'a', name: 'Customer A', orders: orders.slice(0, 2) },
    { id: 'b', name: 'Customer B', orders: orders.slice(2) },
  ];
}

/**
 * People and models write ids loosely: " #a-1001 " and "A 1001" both mean A-1001.
 * @param {Order[]} orders
 * @param {string} id
 */
export function findOrder(orders, id) {
  const bare = (/** @type {string} */ text) => text.replace(/[\s#-]/g, '').toUpperCase();
  return orders.find((order) => bare(order.order_id) === bare(id));
}

/** @param {Order} order */
export function describeOrder(order) {
  const items = order.items.map((item) => `${item.quantity} × ${item.name}`).join('; ');
  return [
    `Order ${order.order_id} is ${order.status}.`,
    order.estimated_delivery && `Estimated delivery: ${order.estimated_delivery}.`,
    order.tracking_number && `Tracking number: ${order.tracking_number}.`,
    `Items: ${items}. Total: ${order.total.toFixed(2)} ${order.currency}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
