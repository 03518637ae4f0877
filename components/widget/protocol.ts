// What the embed script and the widget's page say to each other. Each checks a message's origin and source.

export type Theme = 'light' | 'dark';

/** What the host page stores for the widget, whose own storage is third-party and may be blocked. */
export interface Memory {
  visitorToken?: string;
  /** The open conversation, and whose it is. A null `id` is one that has no message yet. */
  place?: { subject: string; id: string | null };
}

export interface HostState {
  /** Null for an anonymous visitor. */
  token: string | null;
  /** The host page was asked for a token, and has none to give or failed to get one. */
  isTokenMissing: boolean;
  memory: Memory;
  isOpen: boolean;
  /** `#rrggbb`. */
  primaryColor: string | null;
  theme: Theme;
  /** The console's unsaved texts. Only Patchbay's own origin may send them. */
  preview?: { name: string; greeting: string };
}

export type ToWidget = { type: 'patchbay:state' } & HostState;

export type ToHost =
  | { type: 'patchbay:ready' }
  | { type: 'patchbay:close' }
  | { type: 'patchbay:replied' }
  | { type: 'patchbay:fullscreen'; isActive: boolean }
  | { type: 'patchbay:remember'; memory: Memory }
  /** `reason` is for the developer of the host page. */
  | { type: 'patchbay:renew'; reason: string };

/** What the embed script needs before it loads the page. */
export interface Launcher {
  primaryColor: string | null;
  labels: Record<'panel' | 'open' | 'close' | 'unread', string>;
}
