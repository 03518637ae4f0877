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
