import type { Caller } from '@/lib/calls/types';
import type { JsonObject } from '@/lib/chat/schema/node';
import { findMessages } from '@/lib/chat/store/messages';
import { PatchbayError } from '@/lib/platform/errors';
import type { Agent } from '../agents/schemas';
import type { Runtime } from '../runtime';
import { chooseFiles, fillSlots, type Choice } from './fill';
import { filesIn } from './for-model';
import { markOf, signLink } from './links';
import { sharesFiles, slotsOf, withoutSlots, type Slot } from './slots';
import type { AttachmentRow } from './store';

interface Place {
  runtime: Runtime;
  organizationId: string;
  conversationId: string;
}

interface Definition {
  inputSchema: JsonObject;
}

/** The files of one call. */
export interface CallFiles {
  /** The arguments as people see them, with each file's name where its link will be. */
  shown?: JsonObject;
  /** Which files those names stand for. Two may share a name. */
  fileIds?: string[];
  withFiles?: (
    definition: Definition,
    given: JsonObject,
  ) => Promise<{ arguments: JsonObject; links: string[] }>;
}

export function schemaForModel(agent: Agent, { inputSchema }: Definition): JsonObject {
  return sharesFiles(agent) ? withoutSlots(inputSchema) : inputSchema;
}

/** Latest message first, each in the user's order, without the files that have been deleted. */
async function filesByMessage({
  runtime: { db },
  organizationId,
  conversationId,
}: Place): Promise<AttachmentRow[][]> {
  const where = { organizationId, conversationId };
  const rows = new Map((await db.attachment.findMany({ where })).map((row) => [row.id, row]));
  if (rows.size === 0) return [];
  const messages = await findMessages(db, { where: { ...where, role: 'user' } });
  return messages.toReversed().map((message) => filesIn(message).flatMap(({ id }) => rows.get(id) ?? []));
}

function requireFiles(slots: Slot[], choice: Choice<AttachmentRow>): void {
  const missing = slots.find((slot) => slot.isRequired && !choice.has(slot));
  if (!missing) return;
  throw new PatchbayError(
    'TOOL_NOT_ALLOWED',
    `This needs the user to attach a file${missing.kind ? ` of the kind "${missing.kind}"` : ''}, and this conversation has none.`,
  );
}

/** Signed as the call leaves, so that the wait for an approval takes nothing from the links' ten minutes. */
function withLinks(
  { runtime, conversationId }: Place,
  { source, contact }: Caller,
  given: JsonObject,
  slots: Slot[],
  choice: Choice<AttachmentRow>,
): { arguments: JsonObject; links: string[] } {
  const now = Date.now();
  const describe = (row: AttachmentRow): JsonObject & { url: string } => {
    const { id, kind, mimeType, filename, sizeBytes, sha256 } = row;
    const link = signLink(runtime, 'download', row, now);
    return { id, kind, mimeType, filename, sizeBytes, sha256, ...link, delivery: 'signed_url' };
  };
  const artifacts = [...new Set([...choice.values()].flat())].map(describe);
  const links = [...artifacts.map(({ url }) => url), markOf(runtime, conversationId)];
  if (slots.length === 0) return { arguments: given, links };
  const filled = fillSlots(given, slots, choice, (row, { takes }) =>
    takes === 'link' ? describe(row).url : describe(row),
  );
  const context = artifacts.length > 0 && {
    _context: { source, externalId: contact?.sourceId ?? null, artifacts },
  };
  return { arguments: { ...filled, ...context }, links };
}

/** Chooses the files for a call of an agent. Throws when one that the server tool requires is missing. */
export async function filesForCall(
  place: Place,
  agent: Pick<Agent, 'skills'>,
  definition: Definition,
  { caller, arguments: asked }: { caller: Caller; arguments: JsonObject },
): Promise<CallFiles> {
  if (!sharesFiles(agent)) return {};
  const slots = slotsOf(definition.inputSchema);
  const choice = chooseFiles(slots, slots.length > 0 ? await filesByMessage(place) : []);
  requireFiles(slots, choice);
  return {
    shown:
      slots.length > 0 ? fillSlots(asked, slots, choice, ({ filename }) => `[file: ${filename}]`) : undefined,
    fileIds: [...choice.values()].flat().map(({ id }) => id),
    async withFiles(inForce, given) {
      // A definition that changed a moment ago gets no file that the user was not shown.
      const declared = slotsOf(inForce.inputSchema);
      const kept = [...choice].filter(([slot]) =>
        declared.some(({ name, takes }) => name === slot.name && takes === slot.takes),
      );
      return withLinks(place, caller, given, [...slots, ...declared], new Map(kept));
    },
  };
}
