import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Tabs } from '@/components/ui/tabs';
import { CLIENTS, settingsFor, type ClientName } from './client-settings';

interface ClientTabsProps {
  publicUrl: string;
  slug: string;
  /** Known only just after it was made. */
  apiKey?: string;
}

export function ClientTabs({ publicUrl, slug, apiKey = 'YOUR_KEY' }: ClientTabsProps): ReactNode {
  const t = useTranslations('gateway.clients');
  const [client, setClient] = useState<ClientName>('claudeCode');
  const tabs = CLIENTS.map((value) => {
    const text = settingsFor(value, { publicUrl, slug, key: apiKey });
    return {
      value,
      label: t(`${value}.name`),
      content: (
        <div className="-mt-2 flex flex-col gap-2">
          <p className="text-xs text-muted-foreground">
            {t.rich(`${value}.where`, { code: (name) => <code>{name}</code> })}
          </p>
          <CodeBlock text={text} json={text.startsWith('{')} />
        </div>
      ),
    };
  });
  return <Tabs label={t('label')} value={client} onValueChange={setClient} tabs={tabs} />;
}
