import type { DestinationStream } from 'pino';
import { ExecutionLog } from '@/lib/calls/execution-log';
import { Identities } from '@/lib/calls/identity';
import { Meter } from '@/lib/calls/meter';
import { CallPipeline } from '@/lib/calls/pipeline';
import { Upstreams } from '@/lib/calls/upstreams';
import { keepRecoveringReplies } from '@/lib/chat/recover';
import { LiveReplies } from '@/lib/chat/replies';
import { KeyHolders } from '@/lib/features/api-keys/key-holders';
import { followCertificateExceptions } from '@/lib/features/certificates/apply';
import { ContactAccess } from '@/lib/features/contacts/access';
import { Grants } from '@/lib/features/grants/grants';
import { PasswordAttempts } from '@/lib/features/members/password-attempts';
import { setUpFromSettings } from '@/lib/features/members/setup';
import { setupTokenOf } from '@/lib/features/members/setup-token';
import type { Runtime } from '@/lib/features/runtime';
import { ExampleServer } from '@/lib/features/tools/example-server';
import { ToolTargets } from '@/lib/features/tools/targets';
import { GuestLimits } from '@/lib/features/widget/limits';
import { Changes } from '@/lib/platform/changes';
import { lockDataDirectory, prepareDataDirectory } from '@/lib/platform/data-directory';
import { openStore } from '@/lib/platform/database/open';
import { GuardedHttp, type GuardOptions } from '@/lib/platform/http/client';
import { openMonitoring } from '@/lib/platform/monitoring/open';
import { openBus } from '@/lib/platform/replicas/bus';
import { openCoordination } from '@/lib/platform/replicas/coordination';
import { Peers } from '@/lib/platform/replicas/peers';
import { loadKeyring } from '@/lib/platform/root-secret';
import type { Settings } from '@/lib/platform/settings';
import { SharedExample } from './shared-example';

export interface RuntimeOptions {
  settings: Settings;
  logTo?: DestinationStream;
  network?: Pick<GuardOptions, 'resolve' | 'dial'>;
}

export async function createRuntime(
  { settings, logTo, network }: RuntimeOptions,
  publicUrl: string,
): Promise<{ runtime: Runtime; close: () => Promise<void> }> {
  const closers: (() => Promise<void> | void)[] = [];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).toReversed()) await closer();
  };

  try {
    const { log, metrics, tracer } = await openMonitoring(settings, logTo);
    closers.push(() => tracer?.close());
    const files = prepareDataDirectory(settings);
    if (!settings.DATABASE_URL) closers.push(lockDataDirectory(files));
    const store = await openStore(settings);
    closers.push(store.close);
    const { db, longReads } = store;
    const keyring = await loadKeyring(db, settings.PATCHBAY_SECRET, files.secret);

    const bus = await openBus(store.postgres, keyring, log);
    closers.push(bus.close);
    const coordination = await openCoordination(store.postgres);
    closers.push(coordination.close);
    const peers = await Peers.join(store.postgres, bus, log);
    closers.push(() => peers.close());
    const changes = new Changes(bus);
    const example = bus.isShared ? new SharedExample(publicUrl, peers) : new ExampleServer(publicUrl);
    const http = new GuardedHttp({
      internalNetworks: settings.PATCHBAY_INTERNAL_CIDRS,
      ownServices: example.services,
      ...network,
    });
    const targets = new ToolTargets(db, keyring, changes);
    const contacts = new ContactAccess(db, keyring, changes);
    const grants = new Grants({ db, keyring, http, changes, log, metrics, targets }, coordination.limits);
    const identities = new Identities({
      current: ({ organizationId, id }) => targets.get(organizationId, id),
      credential: (target, contactId) => contacts.credential(target, contactId),
      grant: (target, holderId) => grants.find(target, holderId),
    });
    const upstreams = new Upstreams(http);
    // A session must not outlive the credential that it was opened with.
    changes
      .on('contact', (id) => upstreams.disconnect(id))
      .on('toolSessions', (id) => upstreams.disconnect(id))
      .on('holderRemoved', (id) => upstreams.disconnect(id));
    const meter = new Meter(store.credits, changes);
    const executions = new ExecutionLog(store.logWriter, meter, log, metrics);
    changes.on('holderRemoved', (id) => executions.erase(id));
    const calls = new CallPipeline(identities, upstreams, meter, executions, peers, tracer);
    metrics.watch({
      runningCalls: () => executions.running,
      sessions: () => upstreams.keptSessions,
      pools: store.pools,
    });
    const replies = new LiveReplies(peers, changes);
    closers.push(
      () => example.close(),
      () => http.close(),
      () => grants.drain(),
      () => upstreams.close(),
      () => meter.close(),
      () => calls.drain(),
      () => replies.drain(),
    );

    const runtime: Runtime = {
      settings,
      log,
      metrics,
      tracer,
      db,
      longReads,
      keyring,
      http,
      changes,
      bus,
      coordination,
      peers,
      upstreams,
      calls,
      replies,
      publicUrl,
      targets,
      contacts,
      grants,
      identities,
      example,
      keyHolders: new KeyHolders(db, changes),
      passwordAttempts: new PasswordAttempts(coordination.limits),
      guestLimits: new GuestLimits(coordination.limits),
      setupToken: setupTokenOf(keyring, bus),
    };
    await coordination.inTurn('setup', () => setUpFromSettings(runtime));
    closers.push(await followCertificateExceptions(runtime));
    closers.push(await keepRecoveringReplies(runtime));
    return { runtime, close };
  } catch (error) {
    await close();
    throw error;
  }
}
