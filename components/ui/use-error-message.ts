import { useTranslations } from 'next-intl';
import { isApiError } from '@/lib/console/errors';
import { useReword } from './server-text';

/** Turns whatever a request threw into a sentence fit to show. */
export function useErrorMessage(): (error: unknown) => string {
  const t = useTranslations('common');
  const reword = useReword();
  return (error) => (isApiError(error) ? reword(error.message) : t('unreachable'));
}
