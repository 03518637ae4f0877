export type FindingKind =
  | 'unreadable'
  | 'blank'
  | 'navigated'
  | 'took_focus'
  | 'no_initialize'
  | 'bad_initialize'
  | 'no_initialized'
  | 'no_size'
  | 'not_json_rpc'
  | 'bad_message'
  | 'bad_request'
  | 'unknown_method'
  | 'refused_call'
  | 'failed_call'
  | 'refused_link'
  | 'no_gesture'
  | 'blocked_origin'
  | 'blocked_always'
  | 'script_error';

export interface Finding {
  kind: FindingKind;
  /** A failure stops the card, or a part of it, from working in Patchbay. */
  level: 'failure' | 'warning';
  /** The method, server tool, origin or directive that it is about. */
  subject: string;
  /** What the card sent, and what it was answered. Absent when the fault is that nothing came. */
  evidence?: string;
}

export interface Entry {
  id: number;
  /** Milliseconds since the card started. */
  at: number;
  kind: 'from_card' | 'to_card' | 'answer' | 'error' | 'blocked' | 'script_error' | 'ignored';
  label: string;
  text: string;
}

export interface Report {
  entries: Entry[];
  /** How many entries were dropped after the first ones. */
  dropped: number;
  findings: Finding[];
  /** Until then, the absence of a finding means nothing. */
  isSettled: boolean;
}

/** A JSON-RPC message of which nothing has been checked. */
export interface Wire {
  id?: unknown;
  method?: unknown;
  params?: Record<string, unknown>;
  result?: Record<string, unknown>;
  error?: { code: number; message: string; data?: { code?: string } };
}
