import { LRUCache } from 'lru-cache';

/**
 * Remembers what was read from the database. It holds the promise and not the value, so a read that was
 * under way when its entry was dropped cannot put the old value back. Misses and errors are not kept.
 */
export class LoadCache<Value> {
  readonly #loads: LRUCache<string, Promise<Value | null>>;

  constructor(
    private readonly load: (key: string) => Promise<Value | null>,
    limits: { max: number; ttl?: number },
  ) {
    this.#loads = new LRUCache(limits);
  }

  get(key: string): Promise<Value | null> {
    const known = this.#loads.get(key);
    if (known) return known;
    const loading = this.load(key);
    this.#loads.set(key, loading);
    loading.then(
      (value) => value === null && this.drop(key),
      () => this.drop(key),
    );
    return loading;
  }

  drop(key: string): void {
    this.#loads.delete(key);
  }

  clear(): void {
    this.#loads.clear();
  }
}
