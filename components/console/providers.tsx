'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { useState, type ReactNode } from 'react';
import { Toaster } from 'sonner';
import { createQueryClient } from '@/lib/console/query-client';

const TOAST_CLASSES = {
  toast:
    'pointer-events-auto flex w-full items-center gap-2.5 rounded-lg border bg-surface px-3.5 py-3 font-sans text-sm shadow-lg',
  content: 'min-w-0 flex-1 wrap-anywhere',
  description: 'text-muted-foreground!',
  actionButton: 'link shrink-0 font-medium',
  success: '[&_svg]:text-success',
  error: '[&_svg]:text-danger',
};

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('common');
  const [queryClient] = useState(createQueryClient);
  return (
    <QueryClientProvider client={queryClient}>
      <NuqsAdapter>{children}</NuqsAdapter>
      <Toaster
        position="bottom-center"
        containerAriaLabel={t('notifications')}
        toastOptions={{ unstyled: true, classNames: TOAST_CLASSES }}
      />
    </QueryClientProvider>
  );
}
