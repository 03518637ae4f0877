'use client';

import { ArrowUp, Square } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  useEffectEvent,
  useLayoutEffect,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import type { Uploads } from '@/components/attachments/use-uploads';
import { Button } from '@/components/ui/button';
import { isComposing, isPlainEnter } from './keys';

interface ComposerProps extends Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> {
  ref: RefObject<HTMLTextAreaElement | null>;
  value: string;
  onValueChange: (value: string) => void;
  files?: Uploads;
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
  onSend,
  onStop,
  onKeyDown,
  children,
  ...props
}: ComposerProps): ReactNode {
  const t = useTranslations('chat.composer');
  const canSend = !onStop && value.trim() !== '';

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

  return (
    <div className="rounded-xl border border-border-strong bg-surface shadow-xs has-[textarea:focus]:border-accent-text">
      <textarea
        ref={ref}
        rows={1}
        dir="auto"
        aria-label={t('label')}
        enterKeyHint="send"
        value={value}
        onChange={(event) => onValueChange(event.target.value)}
        onKeyDown={handleKey}
        className="block field-sizing-content max-h-[30dvh] w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none placeholder:text-muted-foreground pointer-coarse:text-lg"
        {...props}
      />
      <div className="flex items-center gap-2 p-2 pt-1">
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
