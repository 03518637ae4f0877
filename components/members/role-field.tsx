'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Field } from '@/components/ui/field';
import { Segmented } from '@/components/ui/segmented';
import type { Role } from '@/lib/features/members/roles';

/** Offers the viewer's own role and those below it. */
export function RoleField({ value, onChange }: { value: Role; onChange: (role: Role) => void }): ReactNode {
  const t = useTranslations();
  const options = useViewer().roles.map((role) => ({ value: role, label: t(`common.roles.${role}`) }));
  return (
    <Field name="role" label={t('members.role')} hint={t(`members.roleHints.${value}`)}>
      <Segmented value={value} onValueChange={onChange} options={options} />
    </Field>
  );
}
