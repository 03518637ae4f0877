import { getCredits, onBehalfOf, topUp, updateCredits } from '@/lib/features/credits/account';
import { listLedger } from '@/lib/features/credits/ledger';
import { creditOutlook } from '@/lib/features/credits/outlook';
import * as schemas from '@/lib/features/credits/schemas';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

const OPERATOR = { role: 'member', operatorOnly: true } as const;
const UPDATE = {
  ...OPERATOR,
  method: 'PATCH',
  description: 'A new balance is entered in the ledger as an `adjustment`, with the note.',
  audit: 'credits.updated',
} as const;
const TOP_UP = { ...OPERATOR, method: 'POST', audit: 'credits.topped_up', status: 201 } as const;

export const credits = {
  get: operation({ method: 'GET', path: '/credits', summary: 'Get the balance and prices', role: 'tester' })
    .output(schemas.creditsSchema)
    .handler(({ context }) => getCredits(context.runtime.db, context.organizationId)),

  update: operation({ ...UPDATE, path: '/credits', summary: 'Change enforcement, prices or the balance' })
    .input(schemas.updateCreditsSchema)
    .output(schemas.creditsSchema)
    .handler(({ context, input }) => updateCredits(context, input)),

  topUp: operation({ ...TOP_UP, path: '/credits/top-ups', summary: 'Add credits' })
    .input(schemas.topUpSchema)
    .output(schemas.toppedUpSchema)
    .handler(({ context, input }) => topUp(context, input)),

  ledger: operation({ method: 'GET', path: '/credits/ledger', summary: 'List the ledger', role: 'admin' })
    .input(schemas.listLedgerSchema)
    .output(pageOf(schemas.ledgerEntrySchema))
    .handler(async ({ context, input }) => paginate(context, input, await listLedger(context, input))),

  outlook: operation({
    method: 'GET',
    path: '/credits/outlook',
    summary: 'Estimate how long the balance lasts',
    role: 'tester',
  })
    .output(schemas.outlookSchema)
    .handler(({ context }) => creditOutlook(context)),
};

/** The same for any organization of the instance. */
export const organizationCredits = {
  get: operation({
    ...OPERATOR,
    method: 'GET',
    path: '/organizations/{id}/credits',
    summary: "Get an organization's balance and prices",
  })
    .input(byIdSchema)
    .output(schemas.creditsSchema)
    .handler(async ({ context, input }) =>
      getCredits(context.runtime.db, (await onBehalfOf(context, input.id)).organizationId),
    ),

  update: operation({
    ...UPDATE,
    path: '/organizations/{id}/credits',
    summary: "Change an organization's enforcement, prices or balance",
  })
    .input(schemas.updateCreditsSchema.extend(byIdSchema.shape))
    .output(schemas.creditsSchema)
    .handler(async ({ context, input: { id, ...changes } }) =>
      updateCredits(await onBehalfOf(context, id), changes),
    ),

  topUp: operation({
    ...TOP_UP,
    path: '/organizations/{id}/credits/top-ups',
    summary: 'Add credits to an organization',
  })
    .input(schemas.topUpSchema.extend(byIdSchema.shape))
    .output(schemas.toppedUpSchema)
    .handler(async ({ context, input }) => topUp(await onBehalfOf(context, input.id), input)),

  ledger: operation({
    ...OPERATOR,
    method: 'GET',
    path: '/organizations/{id}/credits/ledger',
    summary: "List an organization's ledger",
  })
    .input(schemas.listLedgerSchema.extend(byIdSchema.shape))
    .output(pageOf(schemas.ledgerEntrySchema))
    .handler(async ({ context, input }) =>
      paginate(context, input, await listLedger(await onBehalfOf(context, input.id), input)),
    ),
};
