'use client';

import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Dialog as Primitive } from 'radix-ui';
import { useRef, type ReactNode } from 'react';
import { Button } from './button';
import { cn } from './cn';

const TEXT_CONTROL = 'input:read-write, textarea:read-write';

interface ModalProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  role?: 'alertdialog';
  className?: string;
  children: ReactNode;
}

/** The bare modal layer. Its children must hold a Radix `Dialog.Title`. */
export function Modal({ open, onOpenChange, className, ...props }: ModalProps): ReactNode {
  // Radix returns the focus only to its own trigger, and these also open from rows, menus and URLs.
  const opener = useRef<Element>(null);
  const content = useRef<HTMLDivElement>(null);
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 animate-fade bg-overlay" />
        <Primitive.Content
          ref={content}
          aria-describedby={undefined}
          className={cn(
            'fixed z-40 flex flex-col overflow-hidden border bg-surface shadow-lg outline-none',
            className,
          )}
          onInteractOutside={(event) => {
            // A stray click must not cost what was typed, or a secret that is shown only once.
            if (content.current?.querySelector('[data-unsaved]')) event.preventDefault();
          }}
          onOpenAutoFocus={(event) => {
            opener.current = document.activeElement;
            event.preventDefault();
            (content.current?.querySelector<HTMLElement>(TEXT_CONTROL) ?? content.current)?.focus();
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (opener.current instanceof HTMLElement && document.activeElement === document.body)
              opener.current.focus();
          }}
          {...props}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface DialogProps extends ModalProps {
  title: ReactNode;
  description?: ReactNode;
}

function Titled({ title, description, children, ...props }: DialogProps): ReactNode {
  const t = useTranslations('common');
  return (
    <Modal {...props}>
      <div className="flex items-start gap-3 border-b py-3.5 pr-3 pl-5">
        <div className="min-w-0 flex-1 pt-0.5 wrap-anywhere">
          <Primitive.Title className="text-lg font-semibold">{title}</Primitive.Title>
          {description && <div className="mt-0.5 text-muted-foreground">{description}</div>}
        </div>
        <Primitive.Close asChild>
          <Button variant="ghost" size="icon-sm" aria-label={t('close')}>
            <X />
          </Button>
        </Primitive.Close>
      </div>
      {children}
    </Modal>
  );
}

export function Dialog({ className, ...props }: DialogProps): ReactNode {
  return (
    <Titled
      className={cn('inset-x-3 top-[10dvh] mx-auto max-h-[80dvh] max-w-md animate-pop rounded-xl', className)}
      {...props}
    />
  );
}

export function Drawer({ className, ...props }: DialogProps): ReactNode {
  return (
    <Titled
      className={cn(
        'inset-y-0 right-0 w-full max-w-xl animate-from-right sm:inset-y-2 sm:right-2 sm:rounded-xl',
        className,
      )}
      {...props}
    />
  );
}

/** The scrolling part of a dialog or a drawer. */
export function DialogBody({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div className={cn('flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-5 *:shrink-0', className)}>
      {children}
    </div>
  );
}

export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-subtle px-5 py-3">
      {children}
    </div>
  );
}
