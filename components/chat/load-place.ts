import { redirect } from 'next/navigation';
import { createLoader, type SearchParams } from 'nuqs/server';
import { isApiError } from '@/lib/console/errors';
import { orNotFound, serverApi } from '@/lib/console/server';
import { hrefOf, placeOf, placeParams, type Place } from './place';

const load = createLoader(placeParams);

/** A link that names only a conversation is sent on to that conversation's whole address. */
export async function loadPlace(path: string, searchParams: Promise<SearchParams>): Promise<Place> {
  const place = await load(searchParams);
  if (!place.conversation || place.agent) return place;
  const reading = orNotFound(
    (await serverApi()).conversations.get({ id: place.conversation, withTraces: false }),
  );
  // A refusal is explained by the page, which asks for the conversation again.
  const conversation = await reading.catch((error: unknown) => {
    if (!isApiError(error, 'FORBIDDEN')) throw error;
  });
  return conversation ? redirect(hrefOf(path, placeOf(conversation))) : place;
}
