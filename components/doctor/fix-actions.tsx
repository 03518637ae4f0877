import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { allowableOrigin } from '@/components/cards/links';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { Finding } from '@/lib/doctor/schemas';

export interface FixProps {
  /** Set when a tool was examined as it is stored. */
  toolId: string | undefined;
  onFixed: () => Promise<unknown>;
}

const FIXED_IN_REGISTRY = new Set(['oauth_resource', 'oauth_server', 'oauth_client']);

function AllowOrigin({
  id,
  origin,
  onFixed,
}: { id: string; origin: string } & Pick<FixProps, 'onFixed'>): ReactNode {
  const t = useTranslations('doctor.actions');
  const messageOf = useErrorMessage();
  const allowing = useMutation({
    mutationFn: () => api.tools.allowCardOrigin({ id, origin }).then(() => onFixed()),
  });
  return (
    <>
      <Button
        size="sm"
        className="h-auto min-h-7 max-w-full whitespace-normal"
        loading={allowing.isPending}
        onClick={() => allowing.mutate()}
      >
        {t('allow', { origin })}
      </Button>
      {allowing.isError && (
        <p role="alert" className="text-danger">
          {messageOf(allowing.error)}
        </p>
      )}
    </>
  );
}

/** What an admin can do about these findings from here. */
export function FixActions({ findings, toolId, onFixed }: FixProps & { findings: Finding[] }): ReactNode {
  const t = useTranslations('doctor.actions');
  const { check = '', problem = '' } = findings[0] ?? {};
  if (!useViewer().can('admin') || !toolId) return null;
  if (FIXED_IN_REGISTRY.has(check))
    return (
      <ButtonLink size="sm" href="/registry">
        {t('registry')}
      </ButtonLink>
    );
  if (check !== 'card_origins' || !['blocked', 'requested'].includes(problem)) return null;
  const origins = new Set(findings.flatMap(({ values }) => allowableOrigin(String(values['origin'])) ?? []));
  return [...origins].map((origin) => (
    <AllowOrigin key={origin} id={toolId} origin={origin} onFixed={onFixed} />
  ));
}
