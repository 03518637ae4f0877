import type { Identities } from '@/lib/calls/identity';
import type { CallPipeline } from '@/lib/calls/pipeline';
import type { Upstreams } from '@/lib/calls/upstreams';
import type { LiveReplies } from '@/lib/chat/replies';
import type { Bus } from '@/lib/platform/bus';
import type { Changes } from '@/lib/platform/changes';
import type { Database } from '@/lib/platform/database/client';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { Keyring } from '@/lib/platform/keyring';
import type { Monitoring } from '@/lib/platform/monitoring/open';
import type { Coordination } from '@/lib/platform/replicas/coordination';
import type { Peers } from '@/lib/platform/replicas/peers';
import type { Settings } from '@/lib/platform/settings';
import type { KeyHolders } from './api-keys/key-holders';
import type { ContactAccess } from './contacts/access';
import type { Grants } from './grants/grants';
import type { PasswordAttempts } from './members/password-attempts';
import type { ExampleServer } from './tools/example-server';
import type { ToolTargets } from './tools/targets';
import type { GuestLimits } from './widget/limits';

/** Owns every pool, cache and writer. Made once at start, handed to whoever needs it, closed at the end. */
export interface Runtime extends Monitoring {
  settings: Settings;
  /** The origin at which browsers and other servers reach this instance. */
  publicUrl: string;
  db: Database;
  /** Read-only, for searches, counts and exports over tables that grow without bound. */
  longReads: Database;
  keyring: Keyring;
  http: GuardedHttp;
  changes: Changes;
  bus: Bus;
  coordination: Coordination;
  identities: Identities;
  peers: Peers;
  upstreams: Upstreams;
  calls: CallPipeline;
  targets: ToolTargets;
  contacts: ContactAccess;
  grants: Grants;
  example: ExampleServer;
  keyHolders: KeyHolders;
  passwordAttempts: PasswordAttempts;
  guestLimits: GuestLimits;
  replies: LiveReplies;
  /** The secret part of the setup link. It is useless once the instance is claimed. */
  setupToken: string;
}
