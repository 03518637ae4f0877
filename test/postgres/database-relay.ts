import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** The network between one replica and PostgreSQL. Connections are picked by their `application_name`. */
export async function startRelay(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const links = new Set<{ startup: string; sockets: [Socket, Socket] }>();
  let swallowed: string | undefined;
  let trap: { text: string; spring: (cut: () => void) => void } | undefined;

  const server = createServer((near) => {
    near.on('error', () => {});
    near.once('data', (startup) => {
      const far = connect(Number(target.port), target.hostname).on('error', () => {});
      const link = { startup: startup.toString('latin1'), sockets: [near, far] as [Socket, Socket] };
      links.add(link);
      near.on('close', () => (links.delete(link), far.destroy()));
      far.on('close', () => near.destroy());
      if (swallowed && link.startup.includes(swallowed)) return;
      far.write(startup);
      near.pipe(far).pipe(near);
      near.on('data', (sent) => {
        if (!trap || !sent.includes(trap.text)) return;
        const { spring } = trap;
        trap = undefined;
        far.unpipe().once('data', () => spring(() => void near.destroy()));
        far.resume();
      });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const named = (name: string) => [...links].filter(({ startup }) => startup.includes(name));
  const cut = (name = '') => named(name).forEach(({ sockets }) => sockets[0].destroy());

  return {
    url: Object.assign(new URL(target), { port: (server.address() as AddressInfo).port }).href,
    cut,
    /** Nothing passes and nothing closes, as behind a firewall that has forgotten them. New ones fare the same. */
    swallow(name: string) {
      swallowed = name;
      for (const { sockets } of named(name)) for (const socket of sockets) socket.unpipe().resume();
    },
    /** The next statement with this text runs, and its connection hears nothing more. Answers how to cut that. */
    loseAnswerTo: (text: string) => new Promise<() => void>((spring) => (trap = { text, spring })),
    /** New connections work again. The old ones stay dead. */
    mend: () => void (swallowed = undefined),
    close() {
      server.close();
      cut();
    },
  };
}
