import { CircleAlert, RotateCw, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useCallback, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Spinner } from '@/components/ui/spinner';
import { MAX_FILES_PER_MESSAGE } from '@/lib/features/attachments/schemas';
import { FileTile, isDrawable, KindIcon } from './file-tile';
import { useFileSize } from './use-file-size';
import type { Upload, Uploads } from './use-uploads';

function Preview({ file }: { file: File }): ReactNode {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(new Blob([file]));
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );
  // oxlint-disable-next-line next/no-img-element -- The picture is a local file.
  return <img ref={show} alt="" className="size-full object-cover" />;
}

function pictureOf({ file, stored, failure }: Upload): ReactNode {
  if (failure) return <CircleAlert aria-hidden />;
  if (!stored) return <Spinner />;
  return isDrawable(stored.mimeType) ? <Preview file={file} /> : <KindIcon kind={stored.kind} />;
}

function Status({ upload: { file, stored, failure, progress } }: { upload: Upload }): ReactNode {
  const t = useTranslations('files');
  const sizeOf = useFileSize();
  if (failure) return <span role="alert">{failure.reason}</span>;
  if (stored) return sizeOf(stored.sizeBytes);
  return (
    <progress
      aria-label={t('uploading', { name: file.name })}
      value={progress}
      className="my-1.5 block h-1 w-full overflow-hidden rounded-full bg-border [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-border [&::-webkit-progress-value]:bg-accent"
    />
  );
}

interface UploadListProps {
  uploads: Uploads;
  /** The pressed button is gone by then, and the focus with it. */
  onSettled: () => void;
}

export function UploadList({ uploads, onSettled }: UploadListProps): ReactNode {
  const t = useTranslations('files');
  if (uploads.items.length === 0) return null;
  const action = (name: 'retry' | 'remove', upload: Upload, icon: ReactNode): ReactNode => (
    <Button
      variant="ghost"
      size="icon-sm"
      aria-label={t(name, { name: upload.file.name })}
      onClick={() => {
        uploads[name](upload);
        onSettled();
      }}
    >
      {icon}
    </Button>
  );
  return (
    <div className="flex flex-col gap-2 px-2 pt-2">
      <ul
        aria-label={t('attached')}
        className="grid max-h-[28dvh] grid-cols-[repeat(auto-fill,minmax(min(14rem,100%),1fr))] gap-2 overflow-y-auto"
      >
        {uploads.items.map((upload) => (
          <li key={upload.key} className="flex items-center gap-2 rounded-lg border bg-background p-1.5">
            <FileTile picture={pictureOf(upload)} name={upload.file.name} hasFailed={Boolean(upload.failure)}>
              <Status upload={upload} />
            </FileTile>
            <span className="flex">
              {upload.failure?.canRetry && action('retry', upload, <RotateCw />)}
              {action('remove', upload, <X />)}
            </span>
          </li>
        ))}
      </ul>
      {uploads.isOverfull && (
        <p role="alert" className="px-1.5 text-xs text-danger">
          {t('tooMany', { count: MAX_FILES_PER_MESSAGE })}
        </p>
      )}
    </div>
  );
}
