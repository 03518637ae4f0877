import { useQuery } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useId, useState, type ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { useViewer } from '@/components/console/viewer';
import { CreateApiKey } from '@/components/settings/create-api-key';
import { DeleteApiKey } from '@/components/settings/delete-api-key';
import { useFirstRows } from '@/components/tools/show-more';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { RelativeTime } from '@/components/ui/time';
import { api } from '@/lib/console/api';
import { everyPage } from '@/lib/console/every-page';
import type { Agent } from '@/lib/features/agents/schemas';
import { gatewayUrl } from './client-settings';
import { ClientTabs } from './client-tabs';

function Keys({ agentId }: { agentId: string }): ReactNode {
  const t = useTranslations('gateway');
  const query = useQuery(
    everyPage(`keys of ${agentId}`, (paging) => api.apiKeys.list({ ...paging, agentId })),
  );
  const [shown, more] = useFirstRows(query.data ?? [], 10);
  if (!query.data) return query.isError && <LoadFailure query={query} />;
  if (shown.length === 0) return <p className="text-xs text-muted-foreground">{t('noKeys')}</p>;
  return (
    <div className="panel overflow-hidden">
      <ul aria-label={t('keys')} className="divide-y">
        {shown.map((key) => (
          <li key={key.id} className="flex items-center gap-2 py-1 pr-1 pl-3">
            <span className="min-w-0 truncate font-medium">{key.name}</span>
            <code className="text-xs text-muted-foreground">••••{key.hint}</code>
            {key.mayActForContacts && <Badge>{t('forContacts')}</Badge>}
            <span className="ml-auto shrink-0 text-xs text-muted-foreground">
              <span className="max-sm:hidden">
                {key.lastUsedAt
                  ? t.rich('used', { time: () => <RelativeTime value={key.lastUsedAt ?? ''} /> })
                  : t('unused')}
              </span>
            </span>
            <DeleteApiKey apiKey={key} />
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

interface AgentGatewayProps {
  /** As it is saved. */
  agent: Agent;
  publicUrl: string;
  isSlugEdited: boolean;
}

export function AgentGateway({ agent, publicUrl, isSlugEdited }: AgentGatewayProps): ReactNode {
  const t = useTranslations('gateway');
  const isAdmin = useViewer().can('admin');
  const titleId = useId();
  const [creating, setCreating] = useState(false);
  const asksFirst = agent.tools.some(({ askFirst }) => askFirst?.length !== 0);
  return (
    <section aria-labelledby={titleId} className="flex flex-col gap-3 border-t pt-5">
      <div className="flex items-start justify-between gap-3">
        <div>
          <h3 id={titleId} className="font-medium">
            {t('title')}
          </h3>
          <p className="mt-0.5 text-xs text-muted-foreground">{t('description')}</p>
        </div>
        {isAdmin && (
          <Button size="sm" onClick={() => setCreating(true)}>
            <KeyRound />
            {t('createKey')}
          </Button>
        )}
      </div>
      <CodeBlock text={gatewayUrl(publicUrl, agent.slug)} />
      {isSlugEdited && <Callout tone="warning">{t('slugEdited')}</Callout>}
      {asksFirst && <p className="text-xs text-muted-foreground">{t('askFirst')}</p>}
      {isAdmin ? (
        <Keys agentId={agent.id} />
      ) : (
        <p className="text-xs text-muted-foreground">{t('askAdmin')}</p>
      )}
      <ClientTabs publicUrl={publicUrl} slug={agent.slug} />
      {creating && (
        <CreateApiKey agentId={agent.id} publicUrl={publicUrl} onClose={() => setCreating(false)} />
      )}
    </section>
  );
}
