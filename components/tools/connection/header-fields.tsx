import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { SecretInput } from '@/components/ui/secret-input';
import { Segmented } from '@/components/ui/segmented';
import { HeaderRows } from './header-rows';
import { AUTH_KINDS, maskFor, type HeaderDraft, type HeaderSet } from './headers';

// A credential has at least one header, and its values are sent as they are.
const OWNERS = {
  tool: { field: 'rawMcpHeader', kinds: AUTH_KINDS, hasVariables: true },
  doctor: { field: 'rawMcpHeader', kinds: AUTH_KINDS, hasVariables: false },
  credential: { field: 'headers', kinds: AUTH_KINDS.filter((kind) => kind !== 'none'), hasVariables: false },
};

interface HeaderFieldsProps {
  owner: keyof typeof OWNERS;
  draft: HeaderDraft;
  kept: HeaderSet;
  onChange: (draft: HeaderDraft) => void;
}

export function HeaderFields({ owner, draft, kept, onChange }: HeaderFieldsProps): ReactNode {
  const t = useTranslations('tools.connection');
  const { kind, apiKey } = draft;
  const { field, kinds, hasVariables } = OWNERS[owner];
  const hint = t(Object.keys(kept).length > 0 ? 'keptHint' : `secretHints.${owner}`);
  return (
    <>
      <Field
        name={kind === 'none' ? field : undefined}
        label={t('authentication')}
        hint={kind === 'none' && t('noneHint')}
      >
        <Segmented
          value={kind}
          onValueChange={(chosen) => onChange({ ...draft, kind: chosen })}
          options={kinds.map((value) => ({ value, label: t(`kinds.${value}`) }))}
        />
      </Field>
      {kind === 'bearer' && (
        <Field name={field} label={t('token')} hint={hint}>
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
          <Field name={field} label={t('key')} hint={hint}>
            <SecretInput
              placeholder={maskFor(apiKey.name, kept)}
              value={apiKey.value}
              onChange={(event) => onChange({ ...draft, apiKey: { ...apiKey, value: event.target.value } })}
            />
          </Field>
        </div>
      )}
      {kind === 'custom' && (
        <Field
          name={field}
          label={t('headers')}
          hint={`${hint} ${t(hasVariables ? 'variablesHint' : 'noVariablesHint')}`}
        >
          <HeaderRows
            field={field}
            hasVariables={hasVariables}
            rows={draft.rows}
            kept={kept}
            onChange={(rows) => onChange({ ...draft, rows })}
          />
        </Field>
      )}
    </>
  );
}
