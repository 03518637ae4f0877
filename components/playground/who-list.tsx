import { UserRound, VenetianMask } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Place } from '@/components/chat/place';
import { useViewer } from '@/components/console/viewer';
import { ContactChoices } from '@/components/contacts/contact-choices';

export type Who = Pick<Place, 'contact' | 'anonymous'>;

export function WhoList({ who, onChoose }: { who: Who; onChoose: (who: Who) => void }): ReactNode {
  const t = useTranslations('playground.who');
  const isAdmin = useViewer().can('admin');
  const others = [
    { value: 'self', icon: UserRound, name: t('self'), hint: t('selfHint') },
    { value: 'anonymous', icon: VenetianMask, name: t('anonymous'), hint: t('anonymousHint') },
  ];
  const choose = (value: string): void =>
    onChoose({
      contact: others.some((other) => other.value === value) ? null : value,
      anonymous: value === 'anonymous',
    });

  return (
    <>
      <ContactChoices
        label={t('label')}
        others={others}
        value={who.contact ?? (who.anonymous ? 'anonymous' : 'self')}
        onChoose={choose}
      />
      <p className="border-t bg-subtle px-3 py-2 text-xs text-muted-foreground">
        {t(isAdmin ? 'audited' : 'adminOnly')}
      </p>
    </>
  );
}
