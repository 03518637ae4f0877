import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { ContactPicker } from '@/components/contacts/contact-picker';
import type { Tool } from '@/lib/features/tools/schemas';
import { Examination } from './examination';

export function ToolExamination({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('doctor.as');
  const [contactId, setContactId] = useState<string | null>(null);
  const { authSubject, credentialCount } = tool;
  const dependsOnContact = authSubject === 'contact' || (authSubject === 'shared' && credentialCount > 0);
  const isAdmin = useViewer().can('admin');
  return (
    <div className="flex max-w-3xl flex-col gap-4">
      {isAdmin && dependsOnContact && (
        <div className="flex">
          <ContactPicker
            label={t('label')}
            nobody={t('organization')}
            value={contactId}
            onChange={setContactId}
          />
        </div>
      )}
      <Examination key={contactId} input={{ toolId: tool.id, contactId }} />
    </div>
  );
}
