/** What a site pastes. With `tokenUrl`, the widget asks the site's backend who is signed in. */
export function scriptTag(publicUrl: string, inboxId: string, tokenUrl?: string): string {
  const attributes = [`src="${publicUrl}/js/embed.min.js"`, `data-web-chat-id="${inboxId}"`];
  if (tokenUrl) attributes.push(`data-token-url="${tokenUrl}"`);
  return `<script\n  ${attributes.join('\n  ')}\n  async\n></script>`;
}

export function tokenRequest(publicUrl: string, inboxId: string): string {
  const body = JSON.stringify(
    { sourceId: 'customer-42', name: 'Customer', inboxId, mcpCredentials: [] },
    null,
    2,
  ).replaceAll('\n', '\n  ');
  return [
    `curl ${publicUrl}/api/v1/setup-contact-credentials`,
    '-H "Authorization: Api-Key $PATCHBAY_API_KEY"',
    "-H 'Content-Type: application/json'",
    `-d '${body}'`,
  ].join(' \\\n  ');
}
