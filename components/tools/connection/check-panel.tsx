import { useTranslations } from 'next-intl';
import { use, useState, type ReactNode } from 'react';
import { AskDoctor } from '@/components/doctor/ask-doctor';
import { Button } from '@/components/ui/button';
import { FieldErrorsContext } from '@/components/ui/field';
import { ServerText } from '@/components/ui/server-text';
import { CheckSteps } from './check-steps';
import type { Connection } from './use-connection';

const NOTE = 'border-t px-3 py-2.5 wrap-anywhere';

export function CheckPanel({ connection, folded }: { connection: Connection; folded?: boolean }): ReactNode {
  const t = useTranslations('tools.connection');
  const { check, problems, failures, input, toolId } = connection;
  const [asked, setAsked] = useState(false);
  const problem = Object.values(problems).find(Boolean);
  const failure = asked && problem ? problem : Object.values(failures)[0];
  // After a refused save the same words stand beside their field.
  const isSaidElsewhere = Object.values(use(FieldErrorsContext)).includes(failure);
  const warning = check.steps.catalog?.state === 'passed' && check.steps.catalog.detail;

  function test(): void {
    setAsked(!!problem);
    if (!problem) connection.test();
  }

  return (
    <div className="rounded-lg border bg-subtle">
      <div className="flex items-center justify-between gap-3 py-2 pr-2 pl-3">
        <p className="font-medium">{t('check')}</p>
        <Button size="sm" loading={check.running} onClick={test}>
          {t('test')}
        </Button>
      </div>
      {(!folded || check.running || check.steps.resolve) && (
        <div className="border-t">
          <CheckSteps steps={check.steps} />
        </div>
      )}
      {failure && !isSaidElsewhere && (
        <p role="alert" className={`${NOTE} text-danger`}>
          <ServerText text={failure} />
        </p>
      )}
      {Object.values(check.steps).some(({ state }) => state === 'failed') && (
        <AskDoctor
          input={{ url: input.mcpUrl, headers: input.rawMcpHeader, authSubject: input.authSubject, toolId }}
        />
      )}
      {warning && (
        <p className={`${NOTE} text-warning`}>
          <ServerText text={warning} />
        </p>
      )}
      {check.steps.auth?.state === 'needs_authorization' && (
        <p className={NOTE}>{t(`awaits.${connection.input.authSubject}`)}</p>
      )}
    </div>
  );
}
