import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState } from 'react';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { MAX_FILES_PER_MESSAGE, type Attachment } from '@/lib/features/attachments/schemas';
import { LIMITS } from '@/lib/platform/limits';
import type { FileBackend } from './file-backend';
import { useFileSize } from './use-file-size';

export interface Upload {
  key: number;
  file: File;
  stopper: AbortController;
  progress: number;
  stored?: Attachment;
  failure?: { reason: string; canRetry: boolean };
}

/** The files in the composer. */
export interface Uploads {
  items: Upload[];
  /** Whether the latest addition had to leave some out. */
  isOverfull: boolean;
  /** Each has arrived, so a message would lose none. */
  areReady: boolean;
  add: (files: File[]) => void;
  retry: (upload: Upload) => void;
  remove: (upload: Upload) => void;
  /** Empties the composer for sending. */
  take: () => Upload[];
  putBack: (uploads: Upload[]) => void;
}

export function useUploads(backend: FileBackend): Uploads {
  const t = useTranslations('files');
  const messageOf = useErrorMessage();
  const sizeOf = useFileSize();
  const [items, setItems] = useState<Upload[]>([]);
  const [isOverfull, setOverfull] = useState(false);
  const lastKey = useRef(0);
  const running = useRef(new Set<AbortController>());
  useEffect(() => {
    const stoppers = running.current;
    return () => stoppers.forEach((stopper) => stopper.abort());
  }, []);

  function start({ key, file, stopper }: Upload): void {
    const update = (change: Partial<Upload>): void =>
      setItems((all) => all.map((each) => (each.key === key ? { ...each, ...change } : each)));
    const refuse = (reason: string): void => update({ failure: { reason, canRetry: false } });
    if (file.size > LIMITS.uploadBytes) return refuse(t('tooLarge', { limit: sizeOf(LIMITS.uploadBytes) }));
    if (file.size === 0) return refuse(t('empty'));

    update({ progress: 0, failure: undefined });
    running.current.add(stopper);
    void backend
      .upload(file, { signal: stopper.signal, onProgress: (progress) => update({ progress }) })
      .then(
        (stored) => update({ stored }),
        (error: unknown) => update({ failure: { reason: messageOf(error), canRetry: true } }),
      )
      .finally(() => running.current.delete(stopper));
  }

  return {
    items,
    isOverfull,
    areReady: items.every(({ stored }) => stored),
    add(files) {
      const room = Math.max(0, MAX_FILES_PER_MESSAGE - items.length);
      const added = files
        .slice(0, room)
        .map((file) => ({ key: ++lastKey.current, file, stopper: new AbortController(), progress: 0 }));
      setOverfull(files.length > room);
      setItems((all) => [...all, ...added]);
      added.forEach(start);
    },
    retry: start,
    remove({ key, stopper, stored }) {
      stopper.abort();
      // Should this fail, the server drops the file in a day, since it is never sent.
      if (stored) backend.remove(stored.id).catch(() => {});
      setOverfull(false);
      setItems((all) => all.filter((each) => each.key !== key));
    },
    take() {
      setOverfull(false);
      setItems([]);
      return items;
    },
    putBack: (uploads) => setItems((all) => [...uploads, ...all]),
  };
}
