import type { Logger } from 'pino';
import type { CallPipeline } from '@/lib/calls/pipeline';
import type { Upstreams } from '@/lib/calls/upstreams';
import type { LiveReplies } from '@/lib/chat/replies';
import type { Changes } from '@/lib/platform/changes';
import type { Database } from '@/lib/platform/database/client';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { Keyring } from '@/lib/platform/keyring';
import type { Settings } from '@/lib/platform/settings';
import type { KeyHolders } from './api-keys/key-holders';
import type { PasswordAttempts } from './members/password-attempts';
import type { ToolTargets } from './tools/targets';

/** Owns every pool, cache and writer. Made once at start, handed to whoever needs it, closed at the end. */
export interface Runtime {
  settings: Settings;
  log: Logger;
  db: Database;
  keyring: Keyring;
  http: GuardedHttp;
  changes: Changes;
  upstreams: Upstreams;
  calls: CallPipeline;
  targets: ToolTargets;
  keyHolders: KeyHolders;
  passwordAttempts: PasswordAttempts;
  replies: LiveReplies;
  /** The secret part of the setup link. It is new at each start and useless once the instance is claimed. */
  setupToken: string;
}
