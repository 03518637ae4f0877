import {
  Check,
  CircleSlash,
  Clock,
  KeyRound,
  ShieldAlert,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { cn } from '@/components/ui/cn';
import { CopyButton } from '@/components/ui/copy-button';
import type { CallbackOutcome, CallbackProblem, Parties } from '@/lib/features/grants/schemas';
import { HandOverCode } from './hand-over-code';

const CALM = 'bg-muted text-muted-foreground';
const ALERT = 'bg-warning-soft text-warning';
const ASKING = 'bg-accent-soft text-accent-text';

const LOOKS: Record<CallbackProblem | 'connected' | 'code' | 'popup', [LucideIcon, string]> = {
  connected: [Check, 'bg-success-soft text-success'],
  code: [KeyRound, ASKING],
  popup: [KeyRound, ASKING],
  denied: [CircleSlash, CALM],
  unknown: [Clock, CALM],
  expired: [Clock, CALM],
  used: [Clock, CALM],
  changed: [Clock, CALM],
  wrong_issuer: [ShieldAlert, ALERT],
  not_starter: [ShieldAlert, ALERT],
  failed: [TriangleAlert, ALERT],
};

export function caseOf(outcome: CallbackOutcome): keyof typeof LOOKS {
  return outcome.kind === 'problem' ? outcome.problem : outcome.kind;
}

function Code({ code, parties }: { code: string; parties: Parties }): ReactNode {
  const t = useTranslations('grants.callback');
  const { organization, person } = parties;
  return (
    <>
      <div className="relative rounded-lg border bg-subtle py-4 text-center">
        <output
          aria-label={t('yourCode')}
          className="font-mono text-[1.75rem] leading-9 font-semibold tracking-widest select-all"
        >
          {code}
        </output>
        <p className="text-xs text-muted-foreground">{t('codeLife')}</p>
        <CopyButton text={code} label={t('copyCode')} className="absolute top-1.5 right-1.5" />
      </div>
      <Callout tone="warning" title={t('warningTitle')}>
        {person ? t('warning', { organization, person }) : t('warningShared', { organization })}
      </Callout>
    </>
  );
}

/** What a person sees on coming back from the provider. It is often a customer, who has never heard of Patchbay. */
export function CallbackPage({ outcome }: { outcome: CallbackOutcome }): ReactNode {
  const t = useTranslations('grants.callback');
  const name = caseOf(outcome);
  const [Icon, tint] = LOOKS[name];
  const { parties } = outcome;
  const names = { organization: parties?.organization ?? '', tool: parties?.tool ?? '' };
  const backTo = 'backTo' in outcome && outcome.backTo;

  return (
    <main className="flex min-h-dvh flex-col items-center justify-center bg-subtle px-4 pt-8 pb-[8dvh]">
      <div className="panel w-full max-w-md wrap-anywhere">
        <div className="flex flex-col gap-4 p-5 sm:p-6">
          <div className={cn('grid size-10 place-items-center rounded-full', tint)}>
            <Icon className="size-5" />
          </div>
          <div>
            <h1 className="text-xl font-semibold">{t(`${name}.title`)}</h1>
            <p className="mt-1.5 text-base text-pretty text-muted-foreground">{t(`${name}.text`, names)}</p>
          </div>
          {'code' in outcome && <Code code={outcome.code} parties={outcome.parties} />}
          {outcome.kind === 'popup' && <HandOverCode state={outcome.state} code={outcome.code} />}
          {outcome.kind === 'problem' && outcome.detail && (
            <div className="rounded-lg border bg-subtle px-3 py-2.5">
              <p className="text-xs font-medium">{t('detail')}</p>
              <p className="mt-1 font-mono text-xs text-muted-foreground">{outcome.detail}</p>
            </div>
          )}
          {backTo && (
            <ButtonLink href={backTo} variant="primary" size="lg" replace>
              {t(backTo === '/connectors' ? 'backToConnectors' : 'backToTool')}
            </ButtonLink>
          )}
        </div>
        {parties && (
          <div className="border-t px-5 py-4 sm:px-6">
            <Facts
              items={[
                { label: t('organization'), value: parties.organization },
                { label: t('tool'), value: parties.tool },
                { label: t('for'), value: parties.person ?? t('everyone') },
              ]}
            />
          </div>
        )}
      </div>
    </main>
  );
}
