import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { ApiClient } from '@/lib/api/router';
import type { HostLink } from './host-link';

const RESUMES_FOR_MS = 24 * 60 * 60_000;

/** `key` changes with the conversation, except when a new one gets its id. */
interface Visit {
  key: number;
  id: string | null;
}

interface Place {
  /** Undefined until it is known where to start. */
  visit: Visit | undefined;
  query: UseQueryResult;
  /** Null starts a new conversation. */
  open: (id: string | null) => void;
  onKnown: (conversation: { id: string }) => void;
}

/** Which conversation is open: the one that this tab had before a reload, or else one from the last day. */
export function usePlace(client: ApiClient, host: HostLink, subject: string): Place {
  const [chosen, setChosen] = useState<Visit>();
  const query = useQuery({
    queryKey: ['start'],
    staleTime: 'static',
    gcTime: 0,
    async queryFn(): Promise<Visit> {
      const { results } = await client.conversations.list({});
      const place = host.getState()?.memory.place;
      const had = place?.subject === subject ? place.id : undefined;
      if (had === null || results.some(({ id }) => id === had)) return { key: 0, id: had ?? null };
      const [latest] = results;
      const isRecent =
        latest && !latest.isReadOnly && Date.now() - Date.parse(latest.updatedAt) < RESUMES_FOR_MS;
      return { key: 0, id: isRecent ? latest.id : null };
    },
  });
  const visit = chosen ?? query.data;

  function go(id: string | null, key: number): void {
    setChosen({ key, id });
    host.remember({ place: { subject, id } });
  }
  const key = visit?.key ?? 0;
  return {
    visit,
    query,
    open(id) {
      if (id !== visit?.id) go(id, key + 1);
    },
    onKnown: ({ id }) => go(id, key),
  };
}
