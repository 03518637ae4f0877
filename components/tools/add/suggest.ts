import { originOf } from '../connection/origin';

const FILLER = /^(mcp|servers?|www|api)$/i;
// Short enough to leave most of a model name's 64 characters to the server tool.
const PREFIX_LENGTH = 24;

const wordsOf = (text: string): string[] =>
  text.split(/[\s/@_.-]+/).filter((word) => word && !FILLER.test(word));

/** Names for a new tool: from what the server calls itself, or else from its host. */
export function suggestNames(
  serverName: string | undefined,
  mcpUrl: string,
): { displayName: string; name: string } {
  const host = URL.parse(originOf(mcpUrl) ?? '')?.hostname ?? '';
  const fromHost = /^[\d.]+$|^\[/.test(host) ? [] : wordsOf(host.replace(/\.[^.]*$/, '')).slice(0, 1);
  const fromServer = wordsOf(serverName ?? '');
  const words = fromServer.length > 0 ? fromServer : fromHost;
  const spoken = words.join(' ').replace(/^\p{Ll}/u, (first) => first.toUpperCase());
  const prefix =
    spoken
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('_') ?? '';
  return {
    displayName: (spoken || host).slice(0, 100),
    name: prefix.slice(0, PREFIX_LENGTH).replace(/_$/, ''),
  };
}
