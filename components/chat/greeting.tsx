import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';

interface GreetingProps {
  agentName: string;
  description: string;
  children?: ReactNode;
}

/** What a conversation shows before its first message. */
export function Greeting({ agentName, description, children }: GreetingProps): ReactNode {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto px-4">
      <div className="mx-auto flex max-w-lg flex-col gap-2 pt-[10dvh] pb-6">
        <EmptyState
          icon={<Bot />}
          title={<span className="text-lg font-semibold wrap-anywhere">{agentName}</span>}
          description={description}
          className="pt-0 pb-4"
        />
        {children}
      </div>
    </div>
  );
}
