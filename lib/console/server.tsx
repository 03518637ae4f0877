import { createTanstackQueryUtils, type RouterUtils } from '@orpc/tanstack-query';
import {
  dehydrate,
  HydrationBoundary,
  QueryClient,
  type QueryFunction,
  type QueryKey,
} from '@tanstack/react-query';
import { notFound, redirect } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import { consoleHost } from '@/lib/api/console-host';
import type { ApiClient } from '@/lib/api/router';
import { roleCovers, type Role } from '@/lib/features/members/roles';
import type { Viewer } from '@/lib/features/members/schemas';
import { isApiError } from './errors';
import { currentSessionId } from './session';

/** Every operation, called in this process as the signed-in member. */
export const serverApi = cache(async (): Promise<ApiClient> => {
  const sessionId = await currentSessionId();
  return consoleHost().clientFor(sessionId);
});

export const currentViewer = cache(async (): Promise<Viewer | null> => {
  const api = await serverApi();
  return api.viewer.get().catch((error: unknown) => {
    if (isApiError(error, 'UNAUTHORIZED')) return null;
    throw error;
  });
});

/** Sends a stranger to sign in, and a member whose role is too low to their start page. */
export async function requireViewer(role: Role = 'member'): Promise<Viewer> {
  const viewer = await currentViewer();
  if (!viewer) redirect('/sign-in');
  if (!roleCovers(viewer.role, role)) redirect(viewer.role === 'member' ? '/chat' : '/');
  return viewer;
}

export async function requireOperator(): Promise<void> {
  if (!(await requireViewer()).isOperator) redirect('/');
}

export async function orNotFound<Value>(read: Promise<Value>): Promise<Value> {
  return read.catch((error: unknown) => {
    if (isApiError(error, 'NOT_FOUND')) notFound();
    throw error;
  });
}

type Query = { queryKey: QueryKey; queryFn: QueryFunction };

interface PrefetchProps {
  /** Falsy entries are left out, so that a query can depend on a condition. */
  load: (queries: RouterUtils<ApiClient>) => (Query | false | null | undefined | '')[];
  children: ReactNode;
}

/** Runs queries on the server, so that the first paint already has their data. */
export async function Prefetch({ load, children }: PrefetchProps): Promise<ReactNode> {
  const client = new QueryClient();
  const wanted = load(createTanstackQueryUtils(await serverApi())).filter((query) => !!query);
  // A query that fails here runs again in the browser, where its component shows the failure.
  await Promise.allSettled(wanted.map((query) => client.query(query)));
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}
