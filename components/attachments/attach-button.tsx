import { Paperclip } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useFileDrop } from './use-file-drop';

/** Picks files, and takes those dropped on the page. While some are dragged it covers its positioned parent. */
export function AttachButton({ onFiles }: { onFiles: (files: File[]) => void }): ReactNode {
  const t = useTranslations('files');
  const picker = useRef<HTMLInputElement>(null);
  const isDragging = useFileDrop(onFiles);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={t('attach')}
        title={t('attach')}
        onClick={() => picker.current?.click()}
        className="rounded-lg"
      >
        <Paperclip />
      </Button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Or picking the same file again would be no change.
          target.value = '';
        }}
      />
      {isDragging && (
        <p className="pointer-events-none absolute -inset-px z-10 flex items-center justify-center gap-2 rounded-xl border-2 border-dashed border-accent-text bg-accent-soft font-medium text-accent-text">
          <Paperclip aria-hidden />
          {t('drop')}
        </p>
      )}
    </>
  );
}
