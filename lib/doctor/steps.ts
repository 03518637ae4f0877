import { setImmediate as nextTurn } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';

/** Work that yields wherever it may be put aside. */
export type Steps<Value> = Generator<void, Value, void>;

const SLICE_MS = 10;
const LONGEST_STEP_MS = 1000;
// `vm` is here only because it can stop a step that never ends.
const RUN_SLICE = new Script('slice()');

export function* flatMapInSteps<Item, Found>(
  items: Iterable<Item>,
  find: (item: Item) => Found[],
): Steps<Found[]> {
  const all: Found[] = [];
  for (const item of items) {
    for (const found of find(item)) all.push(found);
    yield;
  }
  return all;
}

/** So much time on the thread that serves everyone, taken in slices between which other requests go on. */
export class TimeShare {
  readonly #context = createContext();
  #leftMs: number;

  constructor(ms: number) {
    this.#leftMs = ms;
  }

  /** Undefined when the time is used up first. */
  async run<Value>(steps: Steps<Value>): Promise<Value | undefined> {
    while (this.#leftMs > 0) {
      await nextTurn();
      const step = this.#slice(steps);
      if (step?.done) return step.value;
    }
    return undefined;
  }

  #slice<Value>(steps: Steps<Value>): IteratorResult<void, Value> | undefined {
    const startedAt = performance.now();
    this.#context['slice'] = () => {
      let step = steps.next();
      while (!step.done && performance.now() - startedAt < SLICE_MS) step = steps.next();
      return step;
    };
    try {
      return RUN_SLICE.runInContext(this.#context, { timeout: LONGEST_STEP_MS }) as IteratorResult<
        void,
        Value
      >;
    } catch (error) {
      if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      // The next check would meet the same input.
      this.#leftMs = 0;
      return undefined;
    } finally {
      this.#leftMs -= performance.now() - startedAt;
    }
  }
}
