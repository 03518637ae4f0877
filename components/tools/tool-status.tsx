import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { StatusDot, type Tone } from '@/components/ui/badge';
import type { Tool } from '@/lib/features/tools/schemas';
import { shownStatus, type ShownStatus } from './status';

const TONES: Record<ShownStatus, Tone> = {
  connected: 'success',
  unreachable: 'danger',
  needs_authorization: 'warning',
  per_contact: 'accent',
  per_member: 'accent',
  inactive: 'neutral',
};

export function ToolStatus({ tool }: { tool: Tool }): ReactNode {
  const status = shownStatus(tool);
  const t = useTranslations('tools.statuses');
  return <StatusDot tone={TONES[status]}>{t(status)}</StatusDot>;
}

/** Only the origin, because the rest of a URL often holds a key. */
export function ToolAddress({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('tools');
  return tool.isExample ? t('bundled') : new URL(tool.mcpUrl).origin;
}
