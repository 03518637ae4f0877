import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { toast } from 'sonner';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';

export function useSwitchOrganization(): UseMutationResult<void, Error, string> {
  const messageOf = useErrorMessage();
  return useMutation({
    async mutationFn(organizationId) {
      await api.viewer.switchOrganization({ organizationId });
      await loadAfresh();
    },
    onError: (error) => toast.error(messageOf(error)),
  });
}

/** A full load, so that nothing of the other organization stays cached. It never settles, so nothing is refetched meanwhile. */
export function loadAfresh(): Promise<never> {
  location.assign('/');
  return new Promise(() => {});
}
