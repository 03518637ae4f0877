import { createORPCClient, onError } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { SimpleCsrfProtectionLinkPlugin } from '@orpc/client/plugins';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import type { ApiClient } from '@/lib/api/router';
import { noticeMove, shownOrganizationHeaders } from './shown-organization';

/** Every operation, called from the browser as the signed-in member. */
export const api: ApiClient = createORPCClient(
  new RPCLink({
    url: () => `${location.origin}/api/rpc`,
    headers: shownOrganizationHeaders,
    interceptors: [onError(noticeMove)],
    plugins: [new SimpleCsrfProtectionLinkPlugin()],
  }),
);

/** The same operations as TanStack Query options and keys. */
export const queries = createTanstackQueryUtils(api);
