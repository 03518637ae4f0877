import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { ClientTabs } from '@/components/gateway/client-tabs';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/input';
import type { CreatedApiKey } from '@/lib/features/api-keys/schemas';

interface ShownOnceProps {
  created: CreatedApiKey;
  publicUrl: string;
  onClose: () => void;
}

export function ShownOnce({ created: { key, agents }, publicUrl, onClose }: ShownOnceProps): ReactNode {
  const t = useTranslations('settings.apiKeys');
  const [slug, setSlug] = useState(agents[0]?.slug);
  return (
    <Dialog open onOpenChange={onClose} title={t('createdTitle')} className={slug ? 'max-w-xl' : 'max-w-lg'}>
      <DialogBody>
        <Callout tone="warning">{t('shownOnce')}</Callout>
        <div data-unsaved>
          <CodeBlock label={t('key')} text={key} />
        </div>
        {agents.length > 1 && (
          <Field label={t('settingsFor')}>
            <Select value={slug} onChange={(event) => setSlug(event.target.value)}>
              {agents.map((agent) => (
                <option key={agent.id} value={agent.slug}>
                  {agent.name}
                </option>
              ))}
            </Select>
          </Field>
        )}
        {slug ? (
          <ClientTabs publicUrl={publicUrl} slug={slug} apiKey={key} />
        ) : (
          <CodeBlock
            label={t('tryIt')}
            text={`curl ${publicUrl}/api/v1/organization \\\n  -H "Authorization: Api-Key ${key}"`}
          />
        )}
      </DialogBody>
      <DialogFooter>
        <Button variant="primary" onClick={onClose}>
          {t('done')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
