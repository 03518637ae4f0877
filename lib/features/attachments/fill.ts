import type { JsonObject } from '@/lib/chat/schema/node';
import type { FileKind } from './schemas';
import type { Slot } from './slots';

/** What each argument gets. One that no file fits is absent. */
export type Choice<File> = Map<Slot, [File, ...File[]]>;

/**
 * `messages` holds the files of each of the user's messages, latest first. An argument gets the fitting
 * files of the latest message that has any; one that takes a single file gets the first of those.
 */
export function chooseFiles<File extends { kind: FileKind }>(
  slots: Slot[],
  messages: File[][],
): Choice<File> {
  const choice: Choice<File> = new Map();
  for (const slot of slots) {
    const fits = ({ kind }: File): boolean => (slot.kind ?? kind) === kind;
    const [first, ...others] = messages.find((files) => files.some(fits))?.filter(fits) ?? [];
    if (first) choice.set(slot, slot.takes === 'descriptors' ? [first, ...others] : [first]);
  }
  return choice;
}

/** The arguments with `valueOf` each chosen file in its place. Nothing that the caller put there stays. */
export function fillSlots<File>(
  given: JsonObject,
  slots: Slot[],
  choice: Choice<File>,
  valueOf: (file: File, slot: Slot) => unknown,
): JsonObject {
  const own = Object.entries(given).filter(
    ([name]) => name !== '_context' && !slots.some((slot) => slot.name === name),
  );
  const filled = [...choice].map(([slot, files]): [string, unknown] => [
    slot.name,
    slot.takes === 'descriptors' ? files.map((file) => valueOf(file, slot)) : valueOf(files[0], slot),
  ]);
  return Object.fromEntries([...own, ...filled]);
}
