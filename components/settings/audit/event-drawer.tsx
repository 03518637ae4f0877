'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { PendingEditor } from '@/components/console/editor-drawer';
import { Facts } from '@/components/console/facts';
import { Section } from '@/components/console/page';
import { useEditor } from '@/components/console/use-editor';
import { Button } from '@/components/ui/button';
import { DialogBody, DialogFooter, Drawer } from '@/components/ui/dialog';
import { DateTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import type { AuditEvent } from '@/lib/features/audit/schemas';
import { Subject } from './subject';

function WithId({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return (
    <>
      {children}
      <code className="block text-xs text-muted-foreground">{id}</code>
    </>
  );
}

function Value({ value }: { value: unknown }): ReactNode {
  if (!Array.isArray(value)) return <Subject linked id={String(value)} />;
  return (
    <ul className="flex flex-wrap gap-1">
      {value.map((item, index) => (
        <li key={index} className="rounded bg-muted px-1.5 py-0.5">
          <Subject linked id={String(item)} />
        </li>
      ))}
    </ul>
  );
}

/** Under the names that the API gives them. */
function Details({ details }: { details: Record<string, unknown> }): ReactNode {
  return (
    <dl className="panel divide-y">
      {Object.entries(details).map(([key, value]) => (
        <div key={key} className="grid grid-cols-[1fr_2fr] items-baseline gap-4 px-3 py-2 wrap-anywhere">
          <dt className="font-mono text-xs text-muted-foreground">{key}</dt>
          <dd>
            <Value value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface EventDrawerProps {
  events: AuditEvent[] | undefined;
  onFilter: (by: { actorId: string } | { targetId: string }) => void;
}

export function EventDrawer({ events, onFilter }: EventDrawerProps): ReactNode {
  const t = useTranslations('members.audit');
  const editor = useEditor(events, (id) => queries.auditEvents.get.queryOptions({ input: { id } }));
  const { row: event, close } = editor;
  if (!event) return <PendingEditor title={t('title')} editor={editor} />;
  const { actorId, targetId } = event;
  const { name, ...details } = event.details;
  const narrow: typeof onFilter = (by) => {
    close();
    onFilter(by);
  };
  return (
    <Drawer open onOpenChange={close} title={<code className="text-base">{event.action}</code>}>
      <DialogBody>
        <Facts
          items={[
            { label: t('time'), value: <DateTime value={event.createdAt} /> },
            { label: t('actor'), value: <WithId id={actorId}>{event.actorName}</WithId> },
            {
              label: t('target'),
              value: (
                <WithId id={targetId}>
                  <Subject linked id={targetId} name={name} />
                </WithId>
              ),
            },
          ]}
        />
        {Object.keys(details).length > 0 && (
          <Section title={t('details')}>
            <Details details={details} />
          </Section>
        )}
      </DialogBody>
      <DialogFooter>
        <Button onClick={() => narrow({ actorId })}>{t('sameActor')}</Button>
        <Button onClick={() => narrow({ targetId })}>{t('sameTarget')}</Button>
      </DialogFooter>
    </Drawer>
  );
}
