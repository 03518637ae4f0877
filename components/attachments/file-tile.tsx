import { FileAudio, FileImage, FileText, FileVideo } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import type { FileKind } from '@/lib/features/attachments/schemas';

const ICONS = { image: FileImage, audio: FileAudio, video: FileVideo, document: FileText };

/** Whether every browser draws it. */
export const isDrawable = (mimeType: string): boolean => /^image\/(a?png|jpeg|gif|webp|avif)$/.test(mimeType);

export function KindIcon({ kind }: { kind: FileKind }): ReactNode {
  const Icon = ICONS[kind];
  return <Icon aria-hidden />;
}

interface FileTileProps {
  picture: ReactNode;
  name: string;
  hasFailed?: boolean;
  /** The line below the name. */
  children: ReactNode;
}

export function FileTile({ picture, name, hasFailed, children }: FileTileProps): ReactNode {
  return (
    <>
      <span
        className={cn(
          'flex size-9 shrink-0 items-center justify-center overflow-hidden rounded-md',
          hasFailed ? 'bg-danger-soft text-danger' : 'bg-muted text-muted-foreground',
        )}
      >
        {picture}
      </span>
      <span className="flex min-w-0 flex-1 flex-col text-left">
        <bdi title={name} className="truncate font-medium">
          {name}
        </bdi>
        <span className={cn('text-xs', hasFailed ? 'text-danger' : 'text-muted-foreground')}>{children}</span>
      </span>
    </>
  );
}
