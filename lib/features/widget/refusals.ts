import { PatchbayError } from '@/lib/platform/errors';

const REFUSALS = {
  invalid: [
    'UNAUTHORIZED',
    'This is not a widget token. Pass the widgetToken that setup-contact-credentials answered, never a contact id.',
  ],
  expired: ['UNAUTHORIZED', 'This widget token has expired. Get a new one from setup-contact-credentials.'],
  signed_out: ['UNAUTHORIZED', 'This widget token has ended, because its contact was signed out or erased.'],
  other_inbox: [
    'UNAUTHORIZED',
    'This widget token is not for this inbox. Name the inbox in X-Patchbay-Inbox, or as inboxId when you get the token.',
  ],
  names_no_inbox: [
    'UNAUTHORIZED',
    'This inbox takes only tokens that were made for it. Give its id as inboxId when you get the token.',
  ],
  inbox_off: ['FORBIDDEN', 'This chat is switched off.'],
  anonymous_off: ['FORBIDDEN', 'This chat is only for people who are signed in.'],
} as const;

/** Sent as `data.refusal`, by which the widget tells "renew the token" from "the chat is closed". */
export type Refusal = keyof typeof REFUSALS;

export function refused(refusal: Refusal): PatchbayError {
  const [code, message] = REFUSALS[refusal];
  return new PatchbayError(code, message, { refusal });
}
