import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleAlert, Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Spinner } from '@/components/ui/spinner';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { isApiError } from '@/lib/console/errors';
import type { FilePart } from '@/lib/features/attachments/schemas';
import type { FileBackend } from './file-backend';
import { FileTile, isDrawable, KindIcon } from './file-tile';
import { useFileSize } from './use-file-size';
import { useOnceSeen } from './use-once-seen';

function SentFile({ file, backend }: { file: FilePart; backend: FileBackend }): ReactNode {
  const t = useTranslations('files');
  const messageOf = useErrorMessage();
  const sizeOf = useFileSize();
  const [isSeen, watch] = useOnceSeen();
  const [isDrawn, setDrawn] = useState(isDrawable(file.mimeType));
  const thumbnail = useQuery({
    queryKey: ['thumbnail', file.id],
    queryFn: () => backend.link(file.id),
    enabled: isDrawn && isSeen,
    // Good for as long as its picture is on the page, and expired soon after.
    staleTime: 'static',
    gcTime: 0,
  });
  const download = useMutation({
    mutationFn: () => backend.link(file.id),
    onSuccess: (href) => Object.assign(document.createElement('a'), { href, download: '' }).click(),
  });
  const error = download.isIdle ? thumbnail.error : download.error;
  const button = { type: 'button', title: file.filename, onClick: () => download.mutate() } as const;

  if (isDrawn && !error) {
    return (
      <button
        {...button}
        ref={watch}
        aria-label={t('download', { name: file.filename })}
        className="block size-32 overflow-hidden rounded-xl border bg-muted hover:border-border-strong"
      >
        {thumbnail.data && (
          // oxlint-disable-next-line next/no-img-element -- A private file must not pass through an image cache.
          <img
            src={thumbnail.data}
            alt=""
            decoding="async"
            onError={() => setDrawn(false)}
            className="size-full object-cover"
          />
        )}
      </button>
    );
  }
  return (
    <button
      {...button}
      className="flex w-60 max-w-full items-center gap-2 rounded-xl border bg-surface p-2 pr-3 hover:border-border-strong"
    >
      <FileTile
        picture={error ? <CircleAlert aria-hidden /> : <KindIcon kind={file.kind} />}
        name={file.filename}
        hasFailed={Boolean(error)}
      >
        {error ? (isApiError(error, 'NOT_FOUND') ? t('gone') : messageOf(error)) : sizeOf(file.sizeBytes)}
      </FileTile>
      {download.isPending ? (
        <Spinner />
      ) : (
        !error && <Download aria-label={t('downloadIcon')} className="shrink-0 text-muted-foreground" />
      )}
    </button>
  );
}

export function SentFiles({ files, backend }: { files: FilePart[]; backend: FileBackend }): ReactNode {
  const t = useTranslations('files');
  return (
    <ul aria-label={t('attached')} className="flex max-w-full flex-wrap items-end justify-end gap-2">
      {files.map((file) => (
        <li key={file.id} className="max-w-full">
          <SentFile file={file} backend={backend} />
        </li>
      ))}
    </ul>
  );
}
