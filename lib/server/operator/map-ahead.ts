/**
 * Answers in order, with up to `width` items under way. Unlike a stream's `map`, it has closed its source by the time
 * that it ends, so the database under that can be closed next.
 */
export async function* mapAhead<Item, Result>(
  source: AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const running: Promise<Result>[] = [];
  for await (const item of source) {
    const result = work(item);
    // It is reported in its turn.
    result.catch(() => {});
    if (running.push(result) >= width) yield* running.splice(0, 1);
  }
  yield* running;
}
