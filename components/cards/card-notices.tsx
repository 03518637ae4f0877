import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { ServerText } from '@/components/ui/server-text';
import { AllowOrigin } from './allow-origin';
import { CardOrigins } from './card-origins';
import { CardQuestion } from './card-question';
import { TextResult } from './text-result';
import { TimelinePanel, type Disclosure } from './timeline/timeline-panel';
import type { Report } from './timeline/types';
import type { CardCall, CardHost } from './types';
import type { CardPlace } from './use-card-view';

/** Of a card that has been closed, that is the one finding which matters. */
function reportOf({ report, ended }: CardPlace): Report {
  return ended
    ? { ...report, isSettled: true, findings: [{ kind: ended, level: 'failure', subject: '' }] }
    : report;
}

interface CardNoticesProps {
  call: CardCall;
  host: CardHost;
  place: CardPlace;
  allowed: string[];
  timeline: Disclosure;
}

/** All that the host says about a running card, outside its frame. */
export function CardNotices({ call, host, place, allowed, timeline }: CardNoticesProps): ReactNode {
  const t = useTranslations('cards');
  const { mode, sizing, asking, failure, blocked, isBlank, ended } = place;
  const { toolId } = call;
  const { allowOrigin } = host;
  const report = reportOf(place);
  const hasTimeline = host.showsTimeline && mode === 'inline';
  const timelineNamesBlocked =
    hasTimeline && timeline.isOpen && report.findings.some(({ kind }) => kind === 'blocked_origin');
  const layout = [mode, sizing.height, ended, isBlank, failure?.reason, asking.map(({ id }) => id)].join(' ');

  function offerToAllow(origin: string): ReactNode {
    if (!allowOrigin || !toolId) return null;
    return (
      <Callout>
        {t('origins.hint')}
        <AllowOrigin
          origin={origin}
          layout={`${layout} ${JSON.stringify(report.findings)}`}
          allow={() => allowOrigin(toolId, origin)}
        />
      </Callout>
    );
  }

  return (
    <>
      {asking.map((one) => (
        <CardQuestion key={one.id} toolName={call.toolName} asking={one} />
      ))}
      {failure && (
        <Callout tone="danger" title={t('failure', { name: failure.name })}>
          <ServerText text={failure.reason} />
        </Callout>
      )}
      {ended && <Callout tone="warning" title={t(`ended.${ended}`)} />}
      {isBlank && !ended && blocked.length === 0 && <Callout tone="warning" title={t('blank')} />}
      {!timelineNamesBlocked && (
        <CardOrigins call={call} host={host} allowed={allowed} blocked={blocked} layout={layout} />
      )}
      {(ended || isBlank || blocked.length > 0) && <TextResult result={call.result} />}
      {hasTimeline && <TimelinePanel call={call} report={report} actionFor={offerToAllow} {...timeline} />}
    </>
  );
}
