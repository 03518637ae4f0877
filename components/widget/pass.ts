import { ORPCError } from '@orpc/client';
import { decodeJwt } from 'jose';
import type { HostLink } from './host-link';

export const VISITOR = 'visitor';

/** Whose a token is, by its own word. It only tells the page when to start afresh: the server does the checking. */
export function subjectOf(token: string | null): string {
  if (token === null) return VISITOR;
  try {
    return decodeJwt(token).sub ?? '';
  } catch {
    return '';
  }
}

/** One person's token, over all its renewals. */
export interface Pass {
  current: () => Promise<string>;
  /** Settles once there is another token than the refused one. Rejects when none can be had. */
  renew: (refused: string, reason: string) => Promise<void>;
}

/** A request that was refused waits for the host page's next token, so that nothing typed is lost. */
export function contactPass(host: HostLink, subject: string): Pass {
  const tokenOtherThan = (refused?: string): Promise<string> =>
    new Promise((resolve) => {
      const stop = host.subscribe(look);
      function look(): void {
        const token = host.getState()?.token ?? null;
        // Never the token of whoever signed in next.
        if (token === null || token === refused || subjectOf(token) !== subject) return;
        stop();
        resolve(token);
      }
      look();
    });
  return {
    current: tokenOtherThan,
    async renew(refused, reason) {
      if (host.getState()?.token === refused) host.askForToken(reason);
      await tokenOtherThan(refused);
    },
  };
}

/** Each page load trades the visitor's token for a fresh one, so that their history lasts while they come back. */
export function visitorPass(host: HostLink, inboxId: string): Pass {
  let admission: Promise<string> | undefined;
  async function admit(): Promise<string> {
    const known = host.getState()?.memory.visitorToken;
    const headers = known ? { authorization: `Widget ${known}` } : undefined;
    const response = await fetch(`/widget/${inboxId}/visitors`, {
      method: 'POST',
      headers,
      credentials: 'omit',
    });
    const body = (await response.json()) as {
      widgetToken: string;
      code: string;
      message: string;
      data?: object;
    };
    if (!response.ok) throw new ORPCError(body.code, { ...body, status: response.status });
    host.remember({ visitorToken: body.widgetToken });
    return body.widgetToken;
  }
  const current = (): Promise<string> =>
    (admission ??= admit().catch((error: unknown) => {
      admission = undefined;
      throw error;
    }));
  return {
    current,
    async renew(refused) {
      if ((await current()) === refused) admission = undefined;
    },
  };
}
