import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { chatAgentChoices } from '@/components/chat/choices';
import { Field } from '@/components/ui/field';
import { Select, Textarea } from '@/components/ui/input';
import { Link } from '@/components/ui/link';
import { queries } from '@/lib/console/api';

/** One a line, or as a list is usually pasted. */
export const sitesIn = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);

export function SitesField(props: ComponentProps<'textarea'>): ReactNode {
  const t = useTranslations('inboxes.sites');
  return (
    <Field name="allowedOrigins" label={t('title')} hint={t('hint')}>
      <Textarea
        spellCheck={false}
        autoCapitalize="none"
        placeholder={t('placeholder')}
        className="min-h-14"
        {...props}
      />
    </Field>
  );
}

export function AgentField(props: ComponentProps<'select'>): ReactNode {
  const t = useTranslations('inboxes');
  const agents = useQuery(chatAgentChoices(queries)).data;
  const chosen = agents?.find(({ id }) => id === props.value);
  const link = (words: ReactNode): ReactNode => (
    <Link href="/agents" className="link">
      {words}
    </Link>
  );
  const problem = agents?.length === 0 ? 'noAgents' : chosen?.hasModel === false && 'noModel';
  return (
    <Field name="agentId" label={t('agent')} hint={problem && t.rich(problem, { link })}>
      <Select {...props}>
        {!chosen && <option value={props.value}>{t('chooseAgent')}</option>}
        {agents?.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
