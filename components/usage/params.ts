import {
  createLoader,
  createParser,
  parseAsNumberLiteral,
  parseAsString,
  parseAsStringLiteral,
  type inferParserType,
} from 'nuqs/server';
import { listParams } from '@/lib/console/list-params';
import { DEFAULT_DAYS, lastDays, type DayRange } from '@/lib/features/usage/days';

export const PRESETS = [7, DEFAULT_DAYS, 90, 365] as const;
export const TABS = ['tools', 'agents', 'contacts', 'ledger'] as const;
export type Tab = (typeof TABS)[number];

const parseAsDay = createParser({
  parse: (text) => (/^2\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) ? text : null),
  serialize: String,
});

export const usageParsers = {
  days: parseAsNumberLiteral(PRESETS).withDefault(DEFAULT_DAYS),
  from: parseAsDay,
  to: parseAsDay,
  show: parseAsStringLiteral(['calls', 'credits']).withDefault('calls'),
  tab: parseAsStringLiteral(TABS).withDefault('tools'),
};
export type UsageParams = inferParserType<typeof usageParsers>;
export const loadUsageParams = createLoader(usageParsers);

export const usageList = listParams({
  sorts: ['calls', 'reads', 'writes', 'credits'],
  filters: { contactId: parseAsString },
});

/** A preset moves with the calendar, and days that were picked stay. */
export function rangeIn({ days, from, to }: UsageParams): DayRange {
  const preset = lastDays(days, to ?? undefined);
  return { from: from ?? preset.from, to: preset.to };
}

/** Only admins may read contacts and the ledger. */
export function tabsFor(isAdmin: boolean): Tab[] {
  return TABS.filter((tab) => isAdmin || tab === 'tools' || tab === 'agents');
}

type ListInput = Awaited<ReturnType<typeof usageList.load>>;

export function sharesInput(
  tab: Tab,
  { page, pageSize, sort, order, contactId }: ListInput,
  range: DayRange,
): Omit<ListInput, 'search'> & DayRange {
  return { page, pageSize, sort, order, ...range, ...(tab === 'contacts' && contactId && { contactId }) };
}
