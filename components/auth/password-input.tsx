'use client';

import { Eye, EyeOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';

export function PasswordInput(props: ComponentProps<'input'>): ReactNode {
  const t = useTranslations('auth');
  const [shown, setShown] = useState(false);
  return (
    <div className="relative flex items-center">
      <Input type={shown ? 'text' : 'password'} autoCapitalize="none" className="pr-9" {...props} />
      <Button
        variant="ghost"
        size="icon-sm"
        className="absolute right-0.5"
        aria-label={t('showPassword')}
        aria-pressed={shown}
        onClick={() => setShown(!shown)}
      >
        {shown ? <EyeOff /> : <Eye />}
      </Button>
    </div>
  );
}
