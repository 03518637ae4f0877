'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { useOpenRow } from '@/components/console/table/use-list';
import { Button } from '@/components/ui/button';
import { JsonBlock } from '@/components/ui/code-block';
import { DialogBody, DialogFooter, Drawer } from '@/components/ui/dialog';
import { DateTime } from '@/components/ui/time';
import type { AuditEvent } from '@/lib/features/audit/schemas';

function Named({ name, id }: { name: string | undefined; id: string }): ReactNode {
  return (
    <>
      {name}
      <code className="block text-xs text-muted-foreground">{id}</code>
    </>
  );
}

interface EventDrawerProps {
  events: AuditEvent[] | undefined;
  onFilter: (by: { actorId: string } | { targetId: string }) => void;
}

export function EventDrawer({ events, onFilter }: EventDrawerProps): ReactNode {
  const t = useTranslations('members.audit');
  const [id, open] = useOpenRow();
  const event = events?.find((candidate) => candidate.id === id);
  if (!event) return null;
  const { actorId, targetId } = event;
  const { name, ...details } = event.details;
  const narrow: typeof onFilter = (by) => {
    open(null);
    onFilter(by);
  };
  return (
    <Drawer open onOpenChange={() => open(null)} title={<code className="text-base">{event.action}</code>}>
      <DialogBody>
        <Facts
          items={[
            { label: t('time'), value: <DateTime value={event.createdAt} /> },
            { label: t('actor'), value: <Named name={event.actorName} id={actorId} /> },
            { label: t('target'), value: <Named name={name} id={targetId} /> },
          ]}
        />
        {Object.keys(details).length > 0 && <JsonBlock label={t('details')} value={details} />}
      </DialogBody>
      <DialogFooter>
        <Button onClick={() => narrow({ actorId })}>{t('sameActor')}</Button>
        <Button onClick={() => narrow({ targetId })}>{t('sameTarget')}</Button>
      </DialogFooter>
    </Drawer>
  );
}
