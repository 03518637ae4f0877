import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import type { Tool } from '@/lib/features/tools/schemas';

/** No secret follows a tool to another origin. This says which ones a move would drop. */
export function MoveWarning({ tool, origin }: { tool: Tool; origin: string }): ReactNode {
  const t = useTranslations('tools.settings.connection');
  const { credentialCount, grantCount } = tool;
  const names = Object.keys(tool.rawMcpHeaderMasked).join(', ');
  if (!names && credentialCount + grantCount === 0) return null;
  return (
    <Callout tone="warning" title={t('movedTitle', { origin })}>
      <ul className="list-disc pl-4">
        {names && <li>{t('movedHeaders', { names })}</li>}
        {credentialCount > 0 && <li>{t('movedCredentials', { count: credentialCount })}</li>}
        {grantCount > 0 && <li>{t('movedGrants', { count: grantCount })}</li>}
      </ul>
    </Callout>
  );
}
