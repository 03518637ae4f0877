import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { toast } from 'sonner';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { ExampleMode } from '@/lib/features/tools/example-server';

/** Adds the bundled example and opens it in the playground. `isAdding` holds until that has opened. */
export function useAddExample(mode: ExampleMode): { add: () => void; isAdding: boolean } {
  const router = useRouter();
  const messageOf = useErrorMessage();
  const example = useMutation({
    mutationFn: () => api.tools.addExample({ mode }),
    onSuccess: ({ agentId, contactId }) =>
      router.push(`/playground?agent=${agentId}${contactId ? `&contact=${contactId}` : ''}`),
    onError: (error) => toast.error(messageOf(error)),
  });
  return { add: () => example.mutate(), isAdding: example.isPending || example.isSuccess };
}
