'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { Badge } from '@/components/ui/badge';
import { DateTime } from '@/components/ui/time';
import type { Certificate } from '@/lib/features/certificates/schemas';

export function CertificateFacts({ certificate }: { certificate: Certificate }): ReactNode {
  const t = useTranslations('members');
  const expiry = (
    <span className="flex flex-wrap items-center gap-x-2">
      <DateTime value={certificate.expiresAt} />
      {certificate.isExpired && <Badge tone="danger">{t('expired')}</Badge>}
    </span>
  );
  return (
    <div className="rounded-lg border bg-subtle p-3">
      <Facts
        items={[
          { label: t('certificates.subject'), value: certificate.subject },
          { label: t('certificates.issuer'), value: certificate.issuer },
          { label: t('expires'), value: expiry },
          {
            label: t('certificates.fingerprint'),
            value: (
              <code className="text-xs">
                {certificate.fingerprint.split(/(?<=:)/).map((pair, index) => (
                  <span key={index} className="inline-block">
                    {pair}
                  </span>
                ))}
              </code>
            ),
          },
        ]}
      />
    </div>
  );
}
