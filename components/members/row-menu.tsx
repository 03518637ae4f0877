'use client';

import { Ellipsis } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu } from '@/components/ui/menu';

export function RowMenu({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const t = useTranslations('members');
  const trigger = (
    <Button variant="ghost" size="icon-sm" className="flex" aria-label={t('actionsFor', { name })}>
      <Ellipsis />
    </Button>
  );
  return <Menu trigger={trigger}>{children}</Menu>;
}
