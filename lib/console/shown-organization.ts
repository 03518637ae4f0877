import { isApiError } from './errors';

// All tabs share one session, and so one current organization. Each request therefore says which one its tab
// shows, and is refused when the session has moved on.

const MOVED = 'patchbay:organization-moved';

export function shownOrganizationHeaders(): Record<string, string | undefined> {
  const shown = document.querySelector<HTMLElement>('[data-organization]')?.dataset.organization;
  return { 'x-patchbay-organization': shown };
}

export function noticeMove(error: unknown): void {
  if (isApiError(error, 'CONFLICT') && error.data?.movedTo) dispatchEvent(new Event(MOVED));
}

/** Answers the way to stop listening. */
export function onMove(listener: () => void): () => void {
  addEventListener(MOVED, listener);
  return () => removeEventListener(MOVED, listener);
}
