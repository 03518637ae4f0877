import { z } from 'zod';
import { openChat } from '@/lib/chat/access';
import * as schemas from '@/lib/chat/card-schemas';
import {
  callFromCard,
  readCardHtml,
  readCardResource,
  readCardSandbox,
  setCardContext,
} from '@/lib/chat/cards';
import { withPlainErrors } from '@/lib/chat/member-view';
import { callResultSchema } from '@/lib/features/schemas';
import { operation } from '../operation';

const CARD = '/conversations/{id}/cards/{callId}';

export const cards = {
  html: operation({
    method: 'GET',
    path: CARD,
    summary: "Get a card's HTML",
    role: 'member',
    widget: 'request',
  })
    .input(schemas.cardAddressSchema)
    .output(z.object({ html: z.string().describe('Untrusted. Show it only in a sandbox.') }))
    .handler(async ({ context, input }) =>
      readCardHtml(await openChat(context, input.id, 'read'), input.callId),
    ),

  sandbox: operation({
    method: 'GET',
    path: `${CARD}/sandbox`,
    summary: "Get a card's sandbox",
    role: 'member',
    widget: 'request',
  })
    .input(schemas.cardAddressSchema)
    .output(schemas.cardSandboxSchema)
    .handler(async ({ context, input }) =>
      readCardSandbox(await openChat(context, input.id, 'read'), input.callId),
    ),

  call: operation({
    method: 'POST',
    path: `${CARD}/call`,
    summary: 'Call a server tool for a card',
    description: 'Answers `APPROVAL_REQUIRED` when the user must be asked first.',
    role: 'member',
    widget: 'call',
  })
    .input(schemas.cardCallSchema)
    .output(z.object({ result: callResultSchema, executionId: z.string() }))
    .handler(async ({ context, input }) =>
      withPlainErrors(context.actor, callFromCard(await openChat(context, input.id), input)),
    ),

  readResource: operation({
    method: 'POST',
    path: `${CARD}/resource`,
    summary: 'Read a resource for a card',
    role: 'member',
    widget: 'call',
  })
    .input(schemas.cardResourceSchema)
    .output(z.object({ contents: z.array(z.looseObject({ uri: z.string() })) }))
    .handler(async ({ context, input }) =>
      withPlainErrors(
        context.actor,
        readCardResource(await openChat(context, input.id), input.callId, input.uri),
      ),
    ),

  setContext: operation({
    method: 'PUT',
    path: `${CARD}/context`,
    summary: 'Set what a card tells the model',
    role: 'member',
    widget: 'request',
    status: 204,
  })
    .input(schemas.cardContextSchema)
    .handler(async ({ context, input }) => setCardContext(await openChat(context, input.id), input)),
};
