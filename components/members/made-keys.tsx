import { useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Callout } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Switch } from '@/components/ui/switch';
import { queries } from '@/lib/console/api';
import type { ListMemberKeysInput } from '@/lib/features/members/schemas';

interface MadeKeysProps extends ListMemberKeysInput {
  keep: boolean;
  onKeep: (keep: boolean) => void;
}

/** The API keys that go with a member, or with their role. */
export function MadeKeys({ keep, onKeep, ...input }: MadeKeysProps): ReactNode {
  const t = useTranslations('members.keys');
  const format = useFormatter();
  const query = useQuery(queries.members.apiKeys.queryOptions({ input, staleTime: 0 }));
  if (query.isError) return <LoadFailure query={query} />;
  const names = query.data?.results.map(({ name }) => name) ?? [];
  if (names.length === 0) return null;
  return (
    <div className="space-y-3">
      <Callout tone="warning">
        {t(keep ? 'kept' : 'deleted', { count: names.length, names: format.list(names) })}
      </Callout>
      <Field inline name="keepApiKeys" label={t('keep')} hint={t('keepHint')}>
        <Switch checked={keep} onCheckedChange={onKeep} />
      </Field>
    </div>
  );
}
