import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { FormOf } from '@/components/console/use-form';
import { CallbackUrlBlocks } from '@/components/grants/callback-urls';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { SecretInput } from '@/components/ui/secret-input';
import type { CallbackUrls } from '@/lib/features/grants/schemas';
import type { EntryValues } from './entry-values';

interface OAuthFieldsProps {
  form: FormOf<EntryValues>;
  /** Set when a secret is stored. */
  mask: string | undefined;
  callbacks: CallbackUrls;
}

export function OAuthFields({ form, mask, callbacks }: OAuthFieldsProps): ReactNode {
  const t = useTranslations('registry.form');
  const { dropsSecret, omitResource } = form.values;
  const kept = dropsSecret ? undefined : mask;
  return (
    <div className="flex flex-col gap-4 border-y py-5">
      <div>
        <h3 className="text-base font-semibold">{t('oauth')}</h3>
        <p className="text-muted-foreground">{t('oauthHint')}</p>
      </div>
      <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
        <Field name="oauthClientId" label={t('clientId')} hint={t('clientIdHint')}>
          <Input autoCapitalize="none" {...form.text('oauthClientId')} />
        </Field>
        <Field name="oauthClientSecret" label={t('secret')} hint={t(kept ? 'keptHint' : 'secretHint')}>
          <SecretInput placeholder={kept} disabled={dropsSecret} {...form.text('oauthClientSecret')} />
        </Field>
        {mask && (
          <Field inline label={t('dropSecret')} className="sm:col-start-2">
            <Checkbox {...form.toggle('dropsSecret')} />
          </Field>
        )}
      </div>
      <div className="flex flex-col gap-1.5">
        <CallbackUrlBlocks urls={callbacks} />
        <p className="text-xs text-muted-foreground">{t('callbacksHint')}</p>
      </div>
      <Field name="authorizationServerUrl" label={t('issuer')} hint={t('issuerHint')}>
        <Input inputMode="url" autoCapitalize="none" {...form.text('authorizationServerUrl')} />
      </Field>
      <Field name="scope" label={t('scope')} hint={t('scopeHint')}>
        <Input autoCapitalize="none" {...form.text('scope')} />
      </Field>
      <Field name="resourceIdentifier" label={t('resource')} hint={t('resourceHint')}>
        <Input autoCapitalize="none" disabled={omitResource} {...form.text('resourceIdentifier')} />
      </Field>
      <Field inline name="omitResource" label={t('omitResource')} hint={t('omitResourceHint')}>
        <Checkbox {...form.toggle('omitResource')} />
      </Field>
      <Field name="extraAuthorizeParams" label={t('parameters')} hint={t('parametersHint')}>
        <Textarea
          spellCheck={false}
          autoCapitalize="none"
          className="min-h-14"
          {...form.text('extraAuthorizeParams')}
        />
      </Field>
    </div>
  );
}
