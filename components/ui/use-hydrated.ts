import { useSyncExternalStore } from 'react';

const subscribe = () => (): void => {};

/** False on the server and during hydration, when only what the server knows may be drawn. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
}
