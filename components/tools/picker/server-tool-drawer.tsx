import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { Callout } from '@/components/ui/callout';
import { JsonBlock } from '@/components/ui/code-block';
import { DialogBody, Drawer } from '@/components/ui/dialog';
import { ServerText } from '@/components/ui/server-text';
import { Tabs } from '@/components/ui/tabs';
import { Mark, marksOf } from './badges';
import { Change } from './review-changes';
import { groupOf } from './selection';
import { TryIt, type TryItProps } from './try-it';

function Detail(props: TryItProps): ReactNode {
  const { tool, serverTool } = props;
  const t = useTranslations('tools');
  const { description, modelName, tokenCost, inputSchema, annotations, skippedReason } = serverTool;
  const [tab, setTab] = useState<'try' | 'schema'>(serverTool.enabled ? 'try' : 'schema');
  const definition = (
    <div className="flex flex-col gap-3">
      <JsonBlock label={t('detail.schema')} value={inputSchema} />
      {Object.keys(annotations).length > 0 && (
        <JsonBlock label={t('detail.annotations')} value={annotations} />
      )}
    </div>
  );
  return (
    <DialogBody className="gap-5">
      {skippedReason && (
        <Callout tone="warning" title={t('marks.skippedHint')}>
          <ServerText text={skippedReason} />
        </Callout>
      )}
      {description && <p className="wrap-anywhere whitespace-pre-wrap">{description}</p>}
      <Facts
        items={[
          { label: t('detail.group'), value: t(`picker.groups.${groupOf(serverTool)}`) },
          { label: t('detail.modelName'), value: <span className="font-mono text-xs">{modelName}</span> },
          { label: t('detail.cost'), value: t('picker.totalTokens', { count: tokenCost }) },
        ]}
      />
      <ul className="flex flex-col gap-1.5 empty:hidden">
        {marksOf(serverTool)
          .filter((mark) => mark === 'new' || mark === 'card' || mark === 'appOnly')
          .map((mark) => (
            <li key={mark} className="flex gap-2 text-muted-foreground">
              <Mark mark={mark} />
              {t(`marks.${mark}Hint`)}
            </li>
          ))}
      </ul>
      {serverTool.changed && (
        <Change toolId={tool.id} serverTool={serverTool} title={t('marks.changedHint')} />
      )}
      <Tabs
        keepMounted
        label={serverTool.name}
        value={tab}
        onValueChange={setTab}
        tabs={[
          { value: 'try', label: t('try.tab'), content: <TryIt {...props} /> },
          { value: 'schema', label: t('detail.schemaTab'), content: definition },
        ]}
      />
    </DialogBody>
  );
}

export function ServerToolDrawer({ onClose, ...props }: TryItProps & { onClose: () => void }): ReactNode {
  const { name, title } = props.serverTool;
  return (
    <Drawer
      open
      onOpenChange={onClose}
      title={<span className="font-mono">{name}</span>}
      description={title}
      className="max-w-2xl"
    >
      <Detail key={name} {...props} />
    </Drawer>
  );
}
