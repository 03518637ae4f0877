'use client';

import { ArrowUp, Square } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  useEffectEvent,
  useLayoutEffect,
  type ClipboardEvent,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import { AttachButton } from '@/components/attachments/attach-button';
import { UploadList } from '@/components/attachments/upload-list';
import type { Uploads } from '@/components/attachments/use-uploads';
import { Button } from '@/components/ui/button';
import { isComposing, isPlainEnter } from './keys';
import { focusWithoutKeyboard } from './use-conversation';

interface ComposerProps extends Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> {
  ref: RefObject<HTMLTextAreaElement | null>;
  value: string;
  onValueChange: (value: string) => void;
  files: Uploads;
  onSend: () => void;
  /** Given while a reply runs. The user can type meanwhile, but not send. */
  onStop?: () => void;
  /** Shown beside the send button. */
  children?: ReactNode;
}

export function Composer({
  ref,
  value,
  onValueChange,
  files,
  onSend,
  onStop,
  onKeyDown,
  children,
  ...props
}: ComposerProps): ReactNode {
  const t = useTranslations('chat.composer');
  const canSend = !onStop && files.areReady && (value.trim() !== '' || files.items.length > 0);

  // The box is on the page before its scripts are, and a quick user has typed into it by then.
  const adoptEarlyText = useEffectEvent(() => {
    if (ref.current && ref.current.value !== value) onValueChange(ref.current.value);
  });
  useLayoutEffect(() => adoptEarlyText(), []);

  function handleKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (isComposing(event)) return;
    onKeyDown?.(event);
    if (event.defaultPrevented || !isPlainEnter(event)) return;
    event.preventDefault();
    if (canSend) onSend();
  }

  function handlePaste(event: ClipboardEvent): void {
    const { files: pasted, types } = event.clipboardData;
    // A spreadsheet or a word processor copies a picture of the selection along with its text.
    if (pasted.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    files.add([...pasted]);
  }

  function attach(picked: File[]): void {
    files.add(picked);
    focusWithoutKeyboard(ref.current);
  }

  return (
    <div className="relative rounded-xl border border-border-strong bg-surface shadow-xs has-[textarea:focus]:border-accent-text">
      <UploadList uploads={files} onSettled={() => focusWithoutKeyboard(ref.current)} />
      <textarea
        ref={ref}
        rows={1}
        dir="auto"
        aria-label={t('label')}
        enterKeyHint="send"
        value={value}
        onChange={(event) => onValueChange(event.target.value)}
        onKeyDown={handleKey}
        onPaste={handlePaste}
        className="block field-sizing-content max-h-[30dvh] w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none placeholder:text-muted-foreground pointer-coarse:text-lg"
        {...props}
      />
      <div className="flex items-center gap-2 p-2 pt-1">
        <AttachButton onFiles={attach} />
        {children}
        <Button
          size="icon"
          variant={onStop ? 'secondary' : 'primary'}
          aria-label={t(onStop ? 'stop' : 'send')}
          disabled={!onStop && !canSend}
          // The button turns into Stop under the pointer, where the second half of a double click lands.
          onClick={({ detail }) => detail < 2 && (onStop ?? onSend)()}
          className="ml-auto rounded-lg"
        >
          {onStop ? <Square className="size-3 fill-current" /> : <ArrowUp />}
        </Button>
      </div>
    </div>
  );
}
