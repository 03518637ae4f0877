import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { api } from '@/lib/console/api';
import type { Contact } from '@/lib/features/contacts/schemas';
import { parseExact, stringifyExact } from '@/lib/platform/exact-json';

/** Undefined unless the text is blank or a JSON object. */
function metadataIn(text: string): Contact['metadata'] | undefined {
  try {
    const value = parseExact(text.trim() || '{}');
    return value instanceof Object && !Array.isArray(value) ? (value as Contact['metadata']) : undefined;
  } catch {
    return undefined;
  }
}

interface ContactDialogProps {
  /** Absent for one that is yet to be added. */
  contact?: Contact;
  onSaved: (contact: Contact) => unknown;
  onClose: () => void;
}

export function ContactDialog({ contact, onSaved, onClose }: ContactDialogProps): ReactNode {
  const t = useTranslations('contacts');
  const common = useTranslations('common');
  const form = useForm({
    initial: {
      name: contact?.name ?? '',
      sourceId: contact?.sourceId ?? '',
      email: contact?.email ?? '',
      phoneNumber: contact?.phoneNumber ?? '',
      metadata:
        contact && Object.keys(contact.metadata).length > 0 ? stringifyExact(contact.metadata, 2) : '',
    },
    validate: ({ metadata }) => ({ metadata: metadataIn(metadata) ? undefined : t('form.notAnObject') }),
    submit: (values) => {
      const input = { ...values, metadata: metadataIn(values.metadata) };
      return contact ? api.contacts.update({ id: contact.id, ...input }) : api.contacts.create(input);
    },
    onSuccess: onSaved,
  });
  return (
    <FormDialog
      form={form}
      title={t(contact ? 'form.edit' : 'add')}
      submitLabel={contact ? common('save') : t('add')}
      onClose={onClose}
    >
      <Field name="name" label={t('name')}>
        <Input maxLength={200} {...form.text('name')} />
      </Field>
      <Field name="sourceId" label={t('sourceId')} hint={t('form.sourceIdHint')} optional>
        <Input maxLength={255} autoCapitalize="none" {...form.text('sourceId')} />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field name="email" label={t('email')} optional>
          <Input inputMode="email" autoCapitalize="none" maxLength={254} {...form.text('email')} />
        </Field>
        <Field name="phoneNumber" label={t('phoneNumber')} optional>
          <Input type="tel" maxLength={50} {...form.text('phoneNumber')} />
        </Field>
      </div>
      <Field name="metadata" label={t('metadata')} hint={t('form.metadataHint')} optional>
        <Textarea spellCheck={false} className="min-h-14 font-mono" {...form.text('metadata')} />
      </Field>
    </FormDialog>
  );
}
