import type { Secrecy } from '@/lib/calls/rules/secrets';
import type { AuthSubject, HeaderSet } from '@/lib/calls/types';
import type { Bearer, CallResult } from '@/lib/mcp/types';
import type { Overrides } from '@/lib/oauth/discovery';
import type { GuardedHttp } from '@/lib/platform/http/client';

export interface Access {
  headers: HeaderSet;
  bearer?: Bearer;
}

/** What a registry entry says about a server. The command's options stand in for one. */
export interface Registration extends Overrides {
  authType?: string;
  oauthClientId?: string | null;
  extraAuthorizeParams?: Record<string, string>;
  cspAllowedOrigins?: string[];
}

export interface CallWish {
  name: string;
  arguments: Record<string, unknown>;
}

export type CallAnswer = { result: CallResult } | { problem: 'refused' | 'failed' | 'asks'; detail: string };

/** The server to examine, and all that Patchbay would bring to it. */
export interface Patient {
  http: GuardedHttp;
  url: URL;
  /** As the admin wrote them, variables included. */
  headers: HeaderSet;
  authSubject: AuthSubject;
  /** A grant, or a person's credential: more than the static headers that a tool is saved with. */
  signedIn?: Access;
  registry: Registration;
  timeoutMs: number;
  /** Asked for at each use, because a refresh adds a token to it. */
  secrecy: () => Secrecy;
  /** For a reader who may see only the origin of the URL. */
  hidesPath?: boolean;
  /** Patchbay serves it itself, so its traffic never leaves the machine. */
  isBundled?: boolean;
  /** Absent for the command, which knows of no instance. */
  instance?: { callbackUrls: string[]; clientMetadataUrl: string | null };
  /** The one server tool to call. Without `send`, the call goes through the doctor's own session. */
  call?: CallWish & { send?: () => Promise<CallAnswer> };
}
