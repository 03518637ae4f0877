import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import dynamic from 'next/dynamic';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { DialogBody, DialogFooter, Drawer } from '@/components/ui/dialog';
import { Skeleton } from '@/components/ui/skeleton';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { useShowTool } from '../use-tool';

const DefinitionDiff = dynamic(() => import('./definition-diff').then((module) => module.DefinitionDiff), {
  ssr: false,
  loading: () => <Skeleton className="h-24" />,
});

// Nothing is accepted that was not on screen, so a long list is reviewed in rounds.
const AT_ONCE = 20;

interface AcceptProps {
  toolId: string;
  serverTools: ServerTool[];
  primary?: boolean;
}

function Accept({ toolId, serverTools, primary }: AcceptProps): ReactNode {
  const t = useTranslations('tools.review');
  const messageOf = useErrorMessage();
  const show = useShowTool();
  const count = serverTools.length;
  const accept = useMutation({
    mutationFn: async () => {
      const reviewed = serverTools.map(({ name, definitionHash }) => ({ name, definitionHash }));
      await show(await api.tools.acceptDefinitions({ id: toolId, serverTools: reviewed }));
      toast.success(t('accepted', { count }));
    },
    onError: (error) => toast.error(messageOf(error)),
  });
  return (
    <Button
      variant={primary ? 'primary' : 'secondary'}
      size={primary ? 'md' : 'sm'}
      loading={accept.isPending}
      onClick={() => accept.mutate()}
    >
      {t('accept', { count })}
    </Button>
  );
}

export function Change({
  toolId,
  serverTool,
  title,
}: {
  toolId: string;
  serverTool: ServerTool;
  title: ReactNode;
}): ReactNode {
  const t = useTranslations('tools.review');
  const isAdmin = useViewer().can('admin');
  return (
    <div className="flex flex-col gap-2.5">
      <div className="flex min-h-7 items-center justify-between gap-3">
        <h3 className="min-w-0 font-semibold wrap-anywhere">{title}</h3>
        {isAdmin && <Accept toolId={toolId} serverTools={[serverTool]} />}
      </div>
      {serverTool.withheld && <Callout tone="warning">{t('withheld')}</Callout>}
      <DefinitionDiff serverTool={serverTool} />
    </div>
  );
}

function Review({ toolId, changed }: { toolId: string; changed: ServerTool[] }): ReactNode {
  const t = useTranslations('tools.review');
  const isAdmin = useViewer().can('admin');
  const [isOpen, setOpen] = useState(false);
  const shown = changed.slice(0, AT_ONCE);
  const review = (
    <Button size="sm" onClick={() => setOpen(true)}>
      {t('open')}
    </Button>
  );
  return (
    <Callout tone="warning" title={t('notice', { count: changed.length })} action={review}>
      {t('why')}
      <Drawer
        open={isOpen}
        onOpenChange={setOpen}
        title={t('title')}
        description={t('why')}
        className="max-w-2xl"
      >
        <DialogBody className="gap-8">
          {shown.map((serverTool) => (
            <Change
              key={serverTool.name}
              toolId={toolId}
              serverTool={serverTool}
              title={<span className="font-mono">{serverTool.name}</span>}
            />
          ))}
        </DialogBody>
        {isAdmin && changed.length > 1 && (
          <DialogFooter>
            <p className="flex-1 text-xs text-muted-foreground">
              {t('shown', { shown: shown.length, total: changed.length })}
            </p>
            <Accept primary toolId={toolId} serverTools={shown} />
          </DialogFooter>
        )}
      </Drawer>
    </Callout>
  );
}

/** It goes, and its drawer with it, once the last change is accepted. */
export function ReviewChanges(props: { toolId: string; changed: ServerTool[] }): ReactNode {
  return props.changed.length > 0 && <Review {...props} />;
}
