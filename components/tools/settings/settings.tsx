import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import type { Tool } from '@/lib/features/tools/schemas';
import { BehaviourCard } from './behaviour-card';
import { ConnectionCard } from './connection-card';
import { GeneralCard } from './general-card';
import { DeleteCard, SwitchCard } from './removal-cards';

export function Settings({ tool }: { tool: Tool }): ReactNode {
  const isAdmin = useViewer().can('admin');
  return (
    <div className="flex max-w-3xl flex-col gap-5">
      <GeneralCard tool={tool} readOnly={!isAdmin} />
      <ConnectionCard tool={tool} readOnly={!isAdmin} />
      <BehaviourCard tool={tool} readOnly={!isAdmin} />
      {isAdmin && <SwitchCard tool={tool} />}
      {isAdmin && <DeleteCard tool={tool} />}
    </div>
  );
}
