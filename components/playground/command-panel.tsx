import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Command } from '@/components/chat/backend';
import { isComposing } from '@/components/chat/keys';
import { SchemaForm } from '@/components/schema-form/schema-form';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { CatalogEntry } from './catalog';
import { EntrySummary } from './entry-summary';

interface CommandPanelProps {
  entry: CatalogEntry;
  /** A reply is still running, so the call has to wait. */
  busy: boolean;
  run: (command: Command) => Promise<void>;
  onClose: () => void;
}

/** Takes the composer's place while the user fills in a call. It closes once the server has taken the call. */
export function CommandPanel({ entry, busy, run, onClose }: CommandPanelProps): ReactNode {
  const t = useTranslations('playground.commands');
  const messageOf = useErrorMessage();
  const panel = useRef<HTMLElement>(null);
  const call = useMutation({ mutationFn: run, onSuccess: onClose });

  useEffect(() => {
    // Never the Run button: a held Enter would make the call unseen.
    const first = panel.current?.querySelector<HTMLElement>(
      'textarea, select, input:not([aria-hidden]), [role=checkbox]',
    );
    (first ?? panel.current)?.focus();
  }, []);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Esc bubbles up from its controls
    <section
      ref={panel}
      tabIndex={-1}
      aria-label={entry.name}
      onKeyDown={(event) => event.key === 'Escape' && !isComposing(event) && onClose()}
      className="flex max-h-[65dvh] flex-col gap-4 rounded-xl border border-border-strong bg-surface p-4 shadow-xs outline-none"
    >
      <div className="-mx-4 border-b px-4 pb-3">
        <EntrySummary entry={entry} whole />
      </div>
      {call.isError && <Callout tone="danger">{messageOf(call.error)}</Callout>}
      <SchemaForm
        schema={entry.inputSchema}
        submitLabel={t('run')}
        pending={busy}
        onSubmit={(args) => call.mutate({ toolId: entry.toolId, name: entry.name, arguments: args })}
        onCancel={onClose}
      />
    </section>
  );
}
