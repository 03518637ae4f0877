import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';

const STEP = 100;

/** A catalog can hold thousands of rows. Gives the first of them, and the button that adds more. */
export function useFirstRows<Row>(rows: Row[], first: number): [shown: Row[], more: ReactNode] {
  const t = useTranslations('tools');
  const [limit, setLimit] = useState(first);
  const more = rows.length > limit && (
    <Button
      variant="ghost"
      className="h-9 w-full rounded-none border-t -outline-offset-2"
      onClick={() => setLimit(limit + STEP)}
    >
      {t('showMore', { remaining: rows.length - limit })}
    </Button>
  );
  return [rows.slice(0, limit), more];
}
