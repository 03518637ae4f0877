import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { isApiError } from './errors';

export function leaveIfSignedOut(error: unknown): void {
  if (!isApiError(error, 'UNAUTHORIZED')) return;
  // A full load, so that nothing of this member stays in memory.
  location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError: leaveIfSignedOut }),
    mutationCache: new MutationCache({
      onError: leaveIfSignedOut,
      // Any change can show anywhere. A query that is costly to repeat opts out with `meta.manual`.
      onSuccess: () => void client.invalidateQueries({ predicate: (query) => !query.meta?.manual }),
    }),
    defaultOptions: {
      // Patchbay often runs on this very machine, where being offline does not matter.
      queries: {
        networkMode: 'always',
        staleTime: 2000,
        retry: (failures, error) => failures < 1 && !isApiError(error),
      },
      mutations: { networkMode: 'always' },
    },
  });
  return client;
}
