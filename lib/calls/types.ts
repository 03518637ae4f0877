import type { Answer, Question } from '@/lib/mcp/questions';
import type {
  Bearer,
  CallResult,
  CardResource,
  Progress,
  ServerToolDefinition,
  WireMessage,
} from '@/lib/mcp/types';
import type { StopSignal } from '@/lib/platform/abort';
import type { PatchbayError } from '@/lib/platform/errors';

export type HeaderSet = Readonly<Record<string, string>>;
export type AuthSubject = 'shared' | 'contact' | 'member';

/** What decides which of a server's tools may be called. */
export interface AllowPolicy {
  allowedTools: ReadonlySet<string> | null;
  pins: ReadonlyMap<string, ServerToolDefinition>;
  onDefinitionChange: 'hold' | 'follow';
  holdDestructiveTools: boolean;
}

/** A tool as the pipeline needs it, with its secrets opened. It is never changed, only replaced. */
export interface ToolTarget extends AllowPolicy {
  id: string;
  organizationId: string;
  displayName: string;
  name: string | null;
  description: string;
  prompt: string;
  url: URL;
  /** As the admin wrote them, variables included. */
  headers: HeaderSet;
  authSubject: AuthSubject;
  isActive: boolean;
  sessionMode: 'reuse' | 'per_call';
  timeoutSeconds: number;
}

export type Audience = 'model' | 'app';

/** On whose behalf a server is asked, and where. With neither a contact nor a member it is nobody in particular. */
export interface Asker {
  /** It is anonymous when it has no `sourceId`. */
  contact?: { id: string; sourceId: string | null; name: string };
  /** Never set together with `contact`. */
  memberId?: string;
  conversationId?: string;
  inboxId?: string;
  /** A client of the gateway. Its MCP sessions are its own, as they would be if it connected directly. */
  client?: { id: string; isOneUser: boolean };
  agent?: { id: string; slug: string; version: number };
}

/** An active grant. A new authorization gives a new `id`, and so a new MCP session. */
export interface GrantAccess extends Bearer {
  readonly id: string;
  /** Its current and recent tokens. The same array until they change. */
  readonly secrets: readonly string[];
}

/** Where the pipeline finds what is stored. Each answers from memory once warm. */
export interface Holdings {
  /** The tool as it is now, which a call that has waited must look at again. */
  current: (target: ToolTarget) => Promise<ToolTarget | null>;
  credential: (target: ToolTarget, contactId: string) => Promise<HeaderSet | null>;
  /** `holderId` is the id of the organization, a contact or a member. */
  grant: (target: ToolTarget, holderId: string) => Promise<GrantAccess | null>;
}

export interface Caller extends Asker {
  actorId: string;
  source: 'agent' | 'card' | 'playground' | 'api' | 'gateway';
  /** Checked against `_meta.ui.visibility`. Absent when a person or a program calls directly. */
  audience?: Audience;
  /** The agent's selection. Null or absent selects every enabled server tool; `[]` selects none. */
  selection?: readonly string[] | null;
}

/** One server tool, with the allowlist's verdict on it. */
export interface CatalogEntry {
  name: string;
  /** The definition in force: the accepted one while a change is held. */
  definition: ServerToolDefinition;
  /** What the server lists now. */
  listed: ServerToolDefinition;
  enabled: boolean;
  destructive: boolean;
  changed: boolean;
  withheld: boolean;
  safeToResend: boolean;
  visibility: Audience[];
  cardUri: string | null;
}

export interface ToolCatalog {
  entries: ReadonlyMap<string, CatalogEntry>;
  malformed: { name: string; reason: string }[];
  warnings: string[];
}

export interface CallRequest {
  target: ToolTarget;
  caller: Caller;
  name: string;
  arguments: Record<string, unknown>;
  /** Aborting cancels the call at the server. */
  signal?: StopSignal;
  onProgress?: (progress: Progress) => void;
  /** Lets the server continue the trace. */
  traceparent?: string;
  /** Also find the result's card, in the same session. */
  withCard?: boolean;
  /** Also collect the masked headers and the wire messages. */
  withTrace?: boolean;
  /** Leave the result as the server sent it where it echoes a header or a credential. */
  keepsEchoedHeaders?: boolean;
  /** Fills in private files. The `links` are hidden from every reader. */
  withFiles?: (
    definition: ServerToolDefinition,
    args: Record<string, unknown>,
  ) => Promise<{ arguments: Record<string, unknown>; links: string[] }>;
}

export interface Resumption {
  state: string;
  /** By the keys of the questions. One that is left out counts as cancelled. */
  answers: Record<string, Answer>;
}

export interface CallTrace {
  headers: Record<string, string>;
  wire: WireMessage[];
}

export interface Recorded {
  executionId: string;
  durationMs: number;
  retryCount: number;
  trace?: CallTrace;
}

export interface AnsweredCall extends Recorded {
  status: 'ok' | 'tool_error';
  result: CallResult;
  /** `JSON.stringify(result)`, which a large result should not pay for twice. */
  resultJson: string;
  entry: CatalogEntry;
  card?: CardResource;
}

export interface UnansweredCall extends Recorded {
  status: 'failed' | 'refused' | 'unknown';
  error: PatchbayError;
}

export type CallOutcome = AnsweredCall | UnansweredCall;

/** The server has questions for the user. The call goes on once it is resumed with their answers. */
export interface AskingCall extends Recorded {
  status: 'input_required';
  questions: Record<string, Question>;
  /** Opaque. It may be stored, and is never shown. */
  state: string;
  /** Set when an older server keeps the call open meanwhile. A restart ends such a call. */
  heldUntil?: string;
}
