import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { SecretInput } from '@/components/ui/secret-input';
import { Segmented } from '@/components/ui/segmented';
import { HeaderRows } from './header-rows';
import { AUTH_KINDS, maskFor, type HeaderDraft, type HeaderSet } from './headers';

const FIELD = 'rawMcpHeader';

interface HeaderFieldsProps {
  draft: HeaderDraft;
  kept: HeaderSet;
  onChange: (draft: HeaderDraft) => void;
}

export function HeaderFields({ draft, kept, onChange }: HeaderFieldsProps): ReactNode {
  const t = useTranslations('tools.connection');
  const { kind, apiKey } = draft;
  const hint = t(Object.keys(kept).length > 0 ? 'keptHint' : 'secretHint');
  return (
    <>
      <Field name={kind === 'none' ? FIELD : undefined} label={t('authentication')}>
        <Segmented
          value={kind}
          onValueChange={(chosen) => onChange({ ...draft, kind: chosen })}
          options={AUTH_KINDS.map((value) => ({ value, label: t(`kinds.${value}`) }))}
        />
      </Field>
      {kind === 'bearer' && (
        <Field name={FIELD} label={t('token')} hint={hint}>
          <SecretInput
            placeholder={maskFor('Authorization', kept)}
            value={draft.token}
            onChange={(event) => onChange({ ...draft, token: event.target.value })}
          />
        </Field>
      )}
      {kind === 'apiKey' && (
        <div className="grid gap-4 sm:grid-cols-[2fr_3fr] sm:gap-2">
          <Field label={t('headerName')}>
            <Input
              autoCapitalize="none"
              value={apiKey.name}
              onChange={(event) => onChange({ ...draft, apiKey: { ...apiKey, name: event.target.value } })}
            />
          </Field>
          <Field name={FIELD} label={t('key')} hint={hint}>
            <SecretInput
              placeholder={maskFor(apiKey.name, kept)}
              value={apiKey.value}
              onChange={(event) => onChange({ ...draft, apiKey: { ...apiKey, value: event.target.value } })}
            />
          </Field>
        </div>
      )}
      {kind === 'custom' && (
        <Field name={FIELD} label={t('headers')} hint={hint}>
          <HeaderRows rows={draft.rows} kept={kept} onChange={(rows) => onChange({ ...draft, rows })} />
        </Field>
      )}
    </>
  );
}
