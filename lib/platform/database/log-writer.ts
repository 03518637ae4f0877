import {
  Prisma,
  type CallTotal,
  type ContactUsageTotal,
  type Execution,
  type UsageTotal,
} from './generated/client';

/** What the calls of one day have taken from one organization's balance. */
export interface Charge {
  organizationId: string;
  day: string;
  credits: number;
}

/** All that one transaction writes. An execution replaces its earlier row, and totals are added to what is there. */
export interface LogGroup {
  executions: Execution[];
  usage: UsageTotal[];
  contactUsage: ContactUsageTotal[];
  calls: CallTotal[];
  charges: Charge[];
}

/** The one place with SQL on the path of a call: Prisma would cost more than all the rest of it. */
export interface LogWriter {
  /** Resolves once the group is on disk. `isAlone` says that no other call is running. */
  commit: (group: LogGroup, isAlone: boolean) => Promise<void>;
}

export interface LogTable {
  rows: Exclude<keyof LogGroup, 'charges'>;
  name: Prisma.ModelName;
  columns: string[];
  /** Added to the row that the other columns name. With none, the row is replaced. */
  summed: string[];
}

const USAGE = ['reads', 'writes', 'credits'];

export const LOG_TABLES: LogTable[] = [
  {
    rows: 'executions',
    name: 'Execution',
    columns: Object.values(Prisma.ExecutionScalarFieldEnum),
    summed: [],
  },
  {
    rows: 'usage',
    name: 'UsageTotal',
    columns: Object.values(Prisma.UsageTotalScalarFieldEnum),
    summed: USAGE,
  },
  {
    rows: 'contactUsage',
    name: 'ContactUsageTotal',
    columns: Object.values(Prisma.ContactUsageTotalScalarFieldEnum),
    summed: USAGE,
  },
  {
    rows: 'calls',
    name: 'CallTotal',
    columns: Object.values(Prisma.CallTotalScalarFieldEnum),
    summed: ['calls'],
  },
];

/** All the calls of one day share one ledger entry. */
export const ledgerId = ({ organizationId, day }: Charge): string => `ledger_${organizationId}_${day}`;
/** The operator may have lowered the balance under a running call. What it then cannot pay is forgiven. */
export const FORGIVEN_SUFFIX = '_forgiven';
