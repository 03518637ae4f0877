'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import { Filter } from '@/components/console/table/filter';
import { useList } from '@/components/console/table/use-list';
import { useViewer } from '@/components/console/viewer';
import { ContactPicker } from '@/components/contacts/contact-picker';
import { clientsConversationId } from '@/components/gateway/conversation-id';
import { StatusDot } from '@/components/ui/badge';
import { queries } from '@/lib/console/api';
import { DateFilter } from './date-filter';
import { ExecutionDrawer } from './execution-drawer';
import { ExportMenu } from './export-menu';
import { executionList, POLL_MS, SOURCES, STATUSES } from './list-params';
import { NoExecutions } from './no-executions';
import { useChoices } from './use-choices';
import { useExecutionColumns } from './use-columns';

export function Executions(): ReactNode {
  const t = useTranslations('executions');
  const columns = useExecutionColumns({ withTool: true });
  const isAdmin = useViewer().can('admin');
  const list = useList(executionList);
  // On later pages, new rows would keep pushing away the ones being read.
  const live = list.page === 1;
  const query = useQuery(
    queries.executions.list.queryOptions({
      input: list.input,
      placeholderData: keepPreviousData,
      refetchInterval: live && POLL_MS,
    }),
  );
  const { tools, agents } = useChoices();
  const { filters, filter } = list;
  const contact = {
    label: t('contact'),
    value: filters.contactId,
    onChange: (contactId: string | null) => filter({ contactId }),
  };
  const { page: _page, pageSize: _pageSize, sort: _sort, order: _order, ...narrowing } = list.input;

  return (
    <Page
      title={t('title')}
      description={t('description')}
      badge={
        live &&
        !query.isError && (
          <StatusDot tone="success" className="gap-1.5 text-xs text-muted-foreground *:size-1.5">
            {t('live')}
          </StatusDot>
        )
      }
      actions={query.data?.count !== 0 && <ExportMenu filters={narrowing} />}
    >
      <DataTable
        label={t('title')}
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        open="drawer"
        empty={<NoExecutions />}
        filters={
          <>
            <Filter
              label={t('status')}
              value={filters.status}
              onChange={(status) => filter({ status })}
              options={STATUSES.map((value) => ({ value, label: t(`statuses.${value}`) }))}
            />
            <Filter
              label={t('tool')}
              value={filters.toolId}
              onChange={(toolId) => filter({ toolId })}
              options={tools}
            />
            <Filter
              label={t('agent')}
              value={filters.agentId}
              onChange={(agentId) => filter({ agentId })}
              options={agents}
            />
            {isAdmin ? (
              <ContactPicker isFilter nobody={t('anyContact')} {...contact} />
            ) : (
              contact.value && <Filter options={[]} {...contact} />
            )}
            <Filter
              label={t('source')}
              value={filters.source}
              onChange={(source) => filter({ source })}
              options={SOURCES.map((value) => ({ value, label: t(`sources.${value}`) }))}
            />
            <DateFilter span={filters} onChange={filter} />
            {filters.conversationId && (
              <Filter
                label={t('conversation')}
                value={filters.conversationId}
                onChange={(conversationId) => filter({ conversationId })}
                options={[
                  {
                    value: filters.conversationId,
                    label: clientsConversationId(filters.conversationId) ?? filters.conversationId,
                  },
                ]}
              />
            )}
          </>
        }
      />
      <ExecutionDrawer rows={query.data?.results} />
    </Page>
  );
}
