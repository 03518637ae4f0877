import { newId } from './ids';

type Unsubscribe = () => void;

/** Messages are JSON of any size. They arrive at most once, in the order in which one replica published them. */
export interface Topic<Message> {
  /** To every other replica, or to one. Never to the sender. Rejects when the database cannot be reached. */
  publish: (message: Message, toReplicaId?: string) => Promise<void>;
  subscribe: (listener: (message: Message, fromReplicaId: string) => void) => Unsubscribe;
}

/** How the replicas on one database tell each other things. The truth stays in rows. */
export interface Bus {
  /** New at each start. */
  readonly replicaId: string;
  /** False where there can be no other replica. */
  readonly isShared: boolean;
  topic: <Message>(name: string) => Topic<Message>;
  /** A message may have been missed. Repeats for as long as that may go on. */
  onGap: (listener: () => void) => Unsubscribe;
  /** Sends what is waiting, then hangs up. */
  close: () => Promise<void>;
}

export function busOfOne(): Bus {
  const nothing = async (): Promise<void> => {};
  const never = (): Unsubscribe => () => {};
  return {
    replicaId: newId('replica'),
    isShared: false,
    topic: () => ({ publish: nothing, subscribe: never }),
    onGap: never,
    close: nothing,
  };
}
