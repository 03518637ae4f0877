import ipaddr from 'ipaddr.js';
import { PatchbayError } from '@/lib/platform/errors';
import { formatBytes } from '@/lib/platform/limits';
import { limitsInMemory, secondsToWait, type Limiter, type RateLimits } from '@/lib/platform/rate-limits';
import type { Guest } from '../scope';

/** `message` starts a reply or stores something, `call` reaches a server, and `request` is all the rest. */
export type Allowance = 'request' | 'call' | 'message';

/** A minute's worth. `address` and `inbox` count only visitors, so that strangers cannot lock customers out. */
export const PER_MINUTE = {
  message: { contact: 60, visitor: 20, address: 60, inbox: 600 },
  call: { contact: 300, visitor: 60, address: 180, inbox: 1800 },
  request: { contact: 1200, visitor: 600, address: 1800, inbox: 18_000 },
  visit: { address: 60 },
} as const;

/** The organization pays for every character that reaches the model, with each later reply again. */
const MAX_MESSAGE_LENGTH = 16_000;

/** A tenth of what all visitors share, which one stranger could otherwise take by coming back as new visitors. */
const UPLOADS_PER_DAY = { files: 200, bytes: 100 * 1024 * 1024 };
const DAY_SECONDS = 24 * 60 * 60;

/** A household is given a whole IPv6 /56. */
function subscriberOf(text: string): string {
  if (!ipaddr.isValid(text)) return text;
  const address = ipaddr.process(text);
  return address instanceof ipaddr.IPv6 ? address.toByteArray().slice(0, 7).join(':') : address.toString();
}

/** Rate limits for the widget, which anyone on the internet may reach. */
export class GuestLimits {
  readonly #limits: RateLimits;
  readonly #files: Limiter;
  readonly #bytes: Limiter;

  constructor(limits: RateLimits = limitsInMemory()) {
    this.#limits = limits;
    this.#files = limits('visitor files', { points: UPLOADS_PER_DAY.files, duration: DAY_SECONDS });
    this.#bytes = limits('visitor bytes', { points: UPLOADS_PER_DAY.bytes, duration: DAY_SECONDS });
  }

  /** The narrowest limit comes first, so that one visitor's refused requests use up nobody else's share. */
  async count(
    { contactId, visitorId, address, inboxId }: Guest,
    allowance: Allowance,
    input: unknown,
  ): Promise<void> {
    if (allowance === 'message' && JSON.stringify(input ?? '').length > MAX_MESSAGE_LENGTH) {
      throw new PatchbayError(
        'PAYLOAD_TOO_LARGE',
        'This message is too long. Shorten it, or attach it as a file.',
      );
    }
    const limits = PER_MINUTE[allowance];
    if (contactId) return this.#consume(limits.contact, `${allowance} ${contactId}`);
    await this.#consume(limits.visitor, `${allowance} ${visitorId}`);
    await this.#consume(limits.address, `${allowance} ${inboxId} ${subscriberOf(address)}`);
    await this.#consume(limits.inbox, `${allowance} ${inboxId}`);
  }

  countNewVisitor(inboxId: string, address: string): Promise<void> {
    return this.#consume(PER_MINUTE.visit.address, `visit ${inboxId} ${subscriberOf(address)}`);
  }

  async countVisitorUpload(organizationId: string, address: string, sizeBytes: number): Promise<void> {
    const key = `${organizationId} ${subscriberOf(address)}`;
    try {
      await this.#files.consume(key);
      await this.#bytes.consume(key, sizeBytes);
    } catch (refusal) {
      const { files, bytes } = UPLOADS_PER_DAY;
      const message = `You can upload ${files} files or ${formatBytes(bytes)} a day. Try again later.`;
      throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds: secondsToWait(refusal) });
    }
  }

  async #consume(points: number, key: string): Promise<void> {
    try {
      await this.#limits(`widget ${points}`, { points, duration: 60 }).consume(key);
    } catch (refusal) {
      const retryAfterSeconds = secondsToWait(refusal);
      const message = `This chat is getting too many requests. Try again in ${retryAfterSeconds} s.`;
      throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds });
    }
  }
}
