import { useTranslations } from 'next-intl';
import { isApiError } from '@/lib/console/errors';

/** Turns whatever a request threw into a sentence fit to show. */
export function useErrorMessage(): (error: unknown) => string {
  const t = useTranslations('common');
  return (error) => (isApiError(error) ? error.message : t('unreachable'));
}
