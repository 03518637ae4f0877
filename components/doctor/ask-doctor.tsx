import { Stethoscope } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DialogBody, Drawer } from '@/components/ui/dialog';
import type { DiagnoseInput } from '@/lib/doctor/schemas';
import { Examination } from './examination';

/** Opens over the form that failed, so that what was typed is neither lost nor put in a URL. */
export function AskDoctor({ input }: { input: DiagnoseInput }): ReactNode {
  const t = useTranslations('doctor');
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="flex items-center justify-between gap-3 border-t py-2 pr-2 pl-3">
      <p className="text-muted-foreground">{t('ask.hint')}</p>
      <Button size="sm" onClick={() => setOpen(true)}>
        <Stethoscope />
        {t('ask.button')}
      </Button>
      <Drawer open={isOpen} onOpenChange={setOpen} title={t('title')} description={t('ask.description')}>
        <DialogBody>
          <Examination input={input} />
        </DialogBody>
      </Drawer>
    </div>
  );
}
