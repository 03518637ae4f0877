import type { CallToolResult, Tool } from '@modelcontextprotocol/client';

export type CallResult = CallToolResult;
export type ServerToolDefinition = Tool;

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export interface WireMessage {
  direction: 'sent' | 'received';
  json: string;
}

export interface ServerListing {
  definitions: ServerToolDefinition[];
  /** Entries that are not valid server tools. Each is left out alone. */
  malformed: { name: string; reason: string }[];
  warnings: string[];
}

export interface CardResource {
  uri: string;
  /** Null when it could not be read; `error` then says why. */
  html: string | null;
  error: string | null;
  prefersBorder: boolean | null;
  requestedOrigins: string[];
}

/** An OAuth access token that can change while a session lasts. Its methods throw only `McpFailure`. */
export interface Bearer {
  /** The latest token, whatever its age. */
  readonly lastToken: string;
  /** The token to send now. It is refreshed first if that is due. */
  token: () => Promise<string>;
  /** After a 401: a newer token than the refused one, or null when there can be none. */
  renew: (refusedToken: string) => Promise<string | null>;
  /** The server refused this token for good, so its holder has to connect again. */
  giveUp: (refusedToken: string) => Promise<void>;
  /** The server answered `insufficient_scope`, so the next authorization must ask for this too. */
  wantScope: (scope: string | undefined) => Promise<void>;
}
