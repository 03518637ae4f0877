export const BEAT_MS = 250;
/** So that nothing is served from memory for a whole second after it was changed elsewhere. */
const LATE_BEATS = 3;
const SILENT_PEER_BEATS = 8;
const DEAD_CONNECTION_BEATS = 20;

interface PulseEvents {
  onGap: () => void;
  onHearing: (isHearing: boolean) => void;
  onDeadConnection: () => void;
}

/**
 * Judges by heartbeats whether a message may have been missed. Notifications arrive in commit order, so a replica
 * that hears its own beat has heard all before it. Time is counted in beats: a busy process is not a deaf one.
 */
export class Pulse {
  readonly #peers = new Map<string, { heardAt: number; failures: string }>();
  #now = 0;
  #lastEcho = 0;
  #heardAt = 0;
  #lastGapAt = 0;
  #isHearing = true;

  constructor(
    private readonly replicaId: string,
    private readonly events: PulseEvents,
  ) {}

  /** Call every `BEAT_MS`, and send what it answers. `failures` tells the others of messages that did not go out. */
  beat(failures: number): string {
    const lag = ++this.#now - this.#lastEcho;
    if (lag >= LATE_BEATS) this.#setHearing(false);
    let isGap = lag >= LATE_BEATS && this.#now - this.#lastGapAt >= LATE_BEATS;
    if (isGap) this.#lastGapAt = this.#now;

    // It may have died between a commit and its announcement.
    for (const [id, { heardAt }] of this.#peers) {
      if (this.#now - heardAt < SILENT_PEER_BEATS) continue;
      this.#peers.delete(id);
      isGap = true;
    }
    if (isGap) this.events.onGap();
    if ((this.#now - this.#heardAt) % DEAD_CONNECTION_BEATS === 0) this.events.onDeadConnection();
    return `${this.replicaId} ${this.#now} ${failures}`;
  }

  /** Answers whether the beat was this replica's own. */
  hear(beat: string): boolean {
    const [id = '', number, failures = '0'] = beat.split(' ');
    this.#heardAt = this.#now;
    if (id === this.replicaId) {
      this.#lastEcho = Number(number);
      if (this.#now - this.#lastEcho < LATE_BEATS) this.#setHearing(true);
      return true;
    }
    const known = this.#peers.get(id)?.failures ?? '0';
    this.#peers.set(id, { heardAt: this.#now, failures });
    if (failures !== known) this.events.onGap();
    return false;
  }

  #setHearing(isHearing: boolean): void {
    if (isHearing !== this.#isHearing) this.events.onHearing(isHearing);
    this.#isHearing = isHearing;
  }
}
