/** The sample contacts of the order example behind OAuth. */
export const CUSTOMERS = [
  { id: 'example-customer-a', name: 'Customer A' },
  { id: 'example-customer-b', name: 'Customer B' },
];

const PRODUCTS = [
  ['Desk lamp', '$49'],
  ['Notebook', '$12'],
  ['Fountain pen', '$35'],
];

/** @param {{ patchbayUrl: string, inboxId: string, customer?: { name: string } }} settings */
export function shopPage({ patchbayUrl, inboxId, customer }) {
  const account = customer
    ? `<span>${customer.name}</span><form id="sign-out" method="post" action="/sign-out"><button>Sign out</button></form>`
    : CUSTOMERS.map(
        ({ id, name }) =>
          `<form method="post" action="/sign-in?as=${id}"><button>Sign in as ${name}</button></form>`,
      ).join('');

  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Example Shop</title>
    <link rel="stylesheet" href="/shop.css" />
    <script src="/shop.js" defer></script>
  </head>
  <body>
    <header><strong>Example Shop</strong>${account}</header>
    <main>
      <h1>Things for your desk</h1>
      <p>A question about an order? Sign in, and ask in the chat.</p>
      <ul>${PRODUCTS.map(([name, price]) => `<li><span>${name}</span>${price}</li>`).join('')}</ul>
    </main>

    <script
      src="${patchbayUrl}/js/embed.min.js"
      data-web-chat-id="${encodeURIComponent(inboxId)}"
      data-token-url="/chat-token"
      data-primary-color="#0f766e"
      async
    ></script>
  </body>
</html>`;
}
