import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Form, FormError } from '@/components/console/form';
import { Card } from '@/components/console/settings-card';
import { useForm, type FormOf } from '@/components/console/use-form';
import { HeaderFields } from '@/components/tools/connection/header-fields';
import { draftOf } from '@/components/tools/connection/headers';
import { UrlField } from '@/components/tools/connection/url-field';
import { useConnection, type ConnectionValues } from '@/components/tools/connection/use-connection';
import { Button } from '@/components/ui/button';
import { api } from '@/lib/console/api';
import { isApiError } from '@/lib/console/errors';
import type { DiagnoseInput, Report } from '@/lib/doctor/schemas';
import { fieldError } from '@/lib/platform/errors';
import { Examination, Examining } from './examination';
import { NotExamined } from './not-examined';

const BLANK: ConnectionValues = { mcpUrl: '', authSubject: 'shared', rawMcpHeader: draftOf({}) };

/** The form is a tool's, whose fields have other names than the doctor's. */
function besideItsField(error: unknown): never {
  const { url, headers } = (isApiError(error) && error.data?.fields) || {};
  throw url ? fieldError('mcpUrl', url) : headers ? fieldError('rawMcpHeader', headers) : error;
}

export function ByUrl(): ReactNode {
  const t = useTranslations('doctor');
  const [examined, setExamined] = useState<{ input: DiagnoseInput; report: Report } | null>(null);
  const form: FormOf<ConnectionValues> = useForm({
    initial: BLANK,
    validate: () => connection.problems,
    submit: async () => {
      const input = { url: connection.input.mcpUrl, headers: connection.input.rawMcpHeader };
      setExamined(null);
      setExamined({ input, report: await api.doctor.examine(input).catch(besideItsField) });
    },
  });
  const connection = useConnection(form.values);
  const submit = (
    <Button type="submit" variant="primary" loading={form.pending}>
      {t('examine')}
    </Button>
  );
  return (
    <>
      <Form form={form}>
        <Card title={t('server.title')} note={t('server.note')} actions={submit}>
          <UrlField {...form.text('mcpUrl')} />
          <HeaderFields
            owner="doctor"
            draft={form.values.rawMcpHeader}
            kept={{}}
            onChange={(draft) => form.set('rawMcpHeader', draft)}
          />
          <FormError form={form} />
        </Card>
      </Form>
      {examined ? (
        <Examination input={examined.input} first={examined.report} />
      ) : form.pending ? (
        <Examining />
      ) : (
        <NotExamined />
      )}
    </>
  );
}
