import { buffer } from 'node:stream/consumers';
import { modelImage, type ModelImage } from '@/lib/chat/results/images';
import type { StoredMessage } from '@/lib/chat/store/parts';
import type { Agent } from '../agents/schemas';
import type { Runtime } from '../runtime';
import type { FilePart } from './schemas';
import { sharesFiles } from './slots';
import { openBytes } from './store';

// What every provider takes: 5 MB for a picture and 20 MB for a request, in base64.
const PICTURE_TYPES = new Set(['image/png', 'image/jpeg', 'image/webp']);
const MAX_PICTURE_BYTES = 3_750_000;
const MAX_TOTAL_BYTES = 12_000_000;
const MAX_PICTURES = 10;

/** What a model may know of a conversation's files. */
export interface FileView {
  /** By the id of the file. */
  pictures: ReadonlyMap<string, ModelImage>;
  areShared: boolean;
}

export const filesIn = ({ parts }: Pick<StoredMessage, 'parts'>): FilePart[] =>
  parts.filter((part) => part.type === 'file');

function latestPictures(history: readonly StoredMessage[]): FilePart[] {
  // A picture that the provider refused would otherwise fail every later reply too.
  const answered = history.filter((_, index) => history[index + 1]?.status !== 'failed');
  let bytes = 0;
  return answered
    .toReversed()
    .flatMap(filesIn)
    .filter(({ mimeType, sizeBytes }) => PICTURE_TYPES.has(mimeType) && sizeBytes <= MAX_PICTURE_BYTES)
    .slice(0, MAX_PICTURES)
    .filter(({ sizeBytes }) => (bytes += sizeBytes) <= MAX_TOTAL_BYTES);
}

/** Read once for a reply. A picture that is gone, or that storage cannot give now, is only named. */
export async function viewFiles(
  runtime: Runtime,
  agent: Agent,
  seesImages: boolean,
  history: readonly StoredMessage[],
): Promise<FileView> {
  const pictures = new Map<string, ModelImage>();
  const read = async ({ id }: FilePart): Promise<void> => {
    try {
      if ((await runtime.db.attachment.count({ where: { id, conversationId: { not: null } } })) === 0) return;
      const picture = modelImage(await buffer(await openBytes(runtime, id)));
      if (picture) pictures.set(id, picture);
    } catch (error) {
      runtime.log.warn({ err: error, attachmentId: id }, 'a picture could not be read for a model');
    }
  };
  if (seesImages) await Promise.all(latestPictures(history).map(read));
  return { pictures, areShared: sharesFiles(agent) };
}

/** Names are quoted as JSON, so that none can pass for the text around it. */
export function describeFiles(files: FilePart[], { pictures, areShared }: FileView): string {
  if (files.length === 0) return '';
  const lines = files.map(({ id, filename, kind, mimeType, sizeBytes }) => {
    const sight = pictures.has(id) ? 'shown below' : 'its content is not shown to you';
    return `- ${JSON.stringify(filename)} (${kind}, ${mimeType}, ${sizeBytes} bytes; ${sight})`;
  });
  const use = areShared
    ? 'A tool that takes files is given the latest ones when you call it. Pass no link or name for them.'
    : 'Tools cannot be given these files.';
  return ['[The user attached:', ...lines, `${use}]`].join('\n');
}
