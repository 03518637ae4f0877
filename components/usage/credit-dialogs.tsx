'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { Callout } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Switch } from '@/components/ui/switch';
import { api } from '@/lib/console/api';
import type { Credits } from '@/lib/features/credits/schemas';
import { wholeNumberIn } from './whole-number';

interface DialogProps {
  organization: { id: string; name: string };
  credits: Credits;
  onClose: () => void;
}

function useNumberCheck(): (text: string) => string | undefined {
  const t = useTranslations('usage.credits');
  return (text) => (wholeNumberIn(text) === undefined ? t('notANumber') : undefined);
}

/** A top-up adds the number to the balance, and an adjustment makes it the balance. */
export function BalanceDialog({
  kind,
  organization: { id, name },
  credits: { balance },
  onClose,
}: DialogProps & { kind: 'topUp' | 'adjust' }): ReactNode {
  const t = useTranslations('usage.credits');
  const check = useNumberCheck();
  const field = kind === 'topUp' ? 'amount' : 'balance';
  const form = useForm({
    initial: { amount: '', balance: '', note: '' },
    validate: (values) => ({ [field]: check(values[field]) }),
    submit(values): Promise<{ balance: number }> {
      const [number, { note }] = [wholeNumberIn(values[field]) ?? NaN, values];
      return kind === 'topUp'
        ? api.organizationCredits.topUp({ id, amount: number, note })
        : api.organizationCredits.update({ id, balance: number, note });
    },
    onSuccess(result) {
      toast.success(t('newBalance', { balance: result.balance }));
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      title={t(`${kind}.title`, { name })}
      submitLabel={t(`${kind}.action`)}
      onClose={onClose}
    >
      <Field name={field} label={t(`${kind}.field`)} hint={t(`${kind}.hint`, { balance })}>
        <Input inputMode="numeric" {...form.text(field)} />
      </Field>
      <Field name="note" label={t('note')} hint={t('noteHint')} optional>
        <Input {...form.text('note')} />
      </Field>
    </FormDialog>
  );
}

const PRICES = ['readPrice', 'writePrice'] as const;

/** It never sends the balance, which calls may have lowered since it was shown. */
export function PricesDialog({ organization: { id, name }, credits, onClose }: DialogProps): ReactNode {
  const t = useTranslations('usage.credits');
  const common = useTranslations('common');
  const check = useNumberCheck();
  const form = useForm({
    initial: {
      enforced: credits.enforced,
      readPrice: String(credits.readPrice),
      writePrice: String(credits.writePrice),
    },
    validate: (values) => ({ readPrice: check(values.readPrice), writePrice: check(values.writePrice) }),
    submit: ({ enforced, readPrice, writePrice }) =>
      api.organizationCredits.update({
        id,
        enforced,
        readPrice: wholeNumberIn(readPrice),
        writePrice: wholeNumberIn(writePrice),
      }),
    onSuccess: onClose,
  });
  const { values } = form;
  const cannotPay = PRICES.some((price) => (wholeNumberIn(values[price]) ?? 0) > credits.balance);
  return (
    <FormDialog
      form={form}
      title={t('prices.title', { name })}
      submitLabel={common('save')}
      onClose={onClose}
    >
      <Field inline name="enforced" label={t('prices.enforce')} hint={t('prices.enforceHint')}>
        <Switch {...form.toggle('enforced')} />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        {PRICES.map((price) => (
          <Field key={price} name={price} label={t(price)}>
            <Input inputMode="numeric" {...form.text(price)} />
          </Field>
        ))}
      </div>
      {values.enforced && cannotPay && (
        <Callout tone="warning">{t('prices.cannotPay', { balance: credits.balance })}</Callout>
      )}
    </FormDialog>
  );
}
