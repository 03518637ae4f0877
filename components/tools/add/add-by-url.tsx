import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useEffect, useRef, type ChangeEvent, type ReactNode } from 'react';
import { Form, FormError } from '@/components/console/form';
import { Card } from '@/components/console/settings-card';
import { useForm, type FormOf } from '@/components/console/use-form';
import { Button } from '@/components/ui/button';
import { api } from '@/lib/console/api';
import { CheckPanel } from '../connection/check-panel';
import { HeaderFields } from '../connection/header-fields';
import { draftOf } from '../connection/headers';
import { SubjectField } from '../connection/subject-field';
import { UrlField } from '../connection/url-field';
import { useConnection, type ConnectionValues } from '../connection/use-connection';
import { NameFields } from '../name-fields';
import { suggestNames } from './suggest';

/** A name is null until it is edited, and follows the suggestion until then. */
interface Values extends ConnectionValues {
  displayName: string | null;
  name: string | null;
}

const BLANK: Values = {
  mcpUrl: '',
  authSubject: 'shared',
  rawMcpHeader: draftOf({}),
  displayName: null,
  name: null,
};

export function AddByUrl(): ReactNode {
  const t = useTranslations('tools.add');
  const router = useRouter();
  const form: FormOf<Values> = useForm({
    initial: BLANK,
    validate: () => connection.problems,
    submit: async ({ displayName, name, mcpUrl }) => {
      const { protocol } = await connection.verify();
      const found = suggestNames(protocol?.serverName, mcpUrl);
      return api.tools.create({
        ...connection.input,
        displayName: displayName?.trim() || found.displayName,
        name: name ?? found.name,
      });
    },
    onSuccess: ({ id, status }) =>
      router.push(`/tools/${id}?${status === 'needs_authorization' ? 'tab=authorization' : 'added=1'}`),
  });
  const { values } = form;
  const connection = useConnection(values);
  // The host stands in for a name only once it is clear that the server gives none.
  const { protocol, auth } = connection.check.steps;
  const suggested = suggestNames(protocol?.serverName, auth && auth.state !== 'failed' ? values.mcpUrl : '');

  const url = useRef<HTMLInputElement>(null);
  useEffect(() => url.current?.focus(), []);

  function changeUrl({ target, nativeEvent }: ChangeEvent<HTMLInputElement>): void {
    form.set('mcpUrl', target.value);
    if ((nativeEvent as InputEvent).inputType === 'insertFromPaste') connection.preview(target.value);
  }

  const nameProps = (field: 'displayName' | 'name'): object => ({
    value: values[field] ?? suggested[field],
    onChange: (event: ChangeEvent<HTMLInputElement>) => form.set(field, event.target.value),
  });

  const add = (
    <Button type="submit" variant="primary" loading={form.pending || form.saved}>
      {t('title')}
    </Button>
  );
  return (
    <Form form={form}>
      <Card
        title={t('url.title')}
        description={t('url.description')}
        note={t(auth?.state === 'needs_authorization' ? 'url.signInNote' : 'url.note')}
        actions={add}
      >
        <UrlField
          ref={url}
          value={values.mcpUrl}
          onChange={changeUrl}
          // Going to another window, say to copy the rest, does not mean that the URL is whole.
          onBlur={() => document.hasFocus() && connection.preview(values.mcpUrl)}
        />
        <SubjectField
          value={values.authSubject}
          onChange={(subject) => {
            form.set('authSubject', subject);
            connection.preview(values.mcpUrl, subject);
          }}
        />
        <HeaderFields
          owner="tool"
          draft={values.rawMcpHeader}
          kept={connection.kept}
          onChange={(draft) => form.set('rawMcpHeader', draft)}
        />
        <CheckPanel connection={connection} />
        <NameFields
          displayName={{
            ...nameProps('displayName'),
            placeholder: suggested.displayName || t('url.fromServer'),
          }}
          prefix={nameProps('name')}
        />
        <FormError form={form} />
      </Card>
    </Form>
  );
}
