import {
  Blocks,
  BookOpen,
  Bot,
  Building2,
  Cable,
  ChartColumn,
  Contact,
  Cpu,
  History,
  Inbox,
  KeyRound,
  LayoutGrid,
  Library,
  MessageCircle,
  MessagesSquare,
  Plug,
  ScrollText,
  ShieldCheck,
  Stethoscope,
  UserRound,
  UsersRound,
  type LucideIcon,
} from 'lucide-react';
import type { Messages } from 'next-intl';
import type { Role } from '@/lib/features/members/roles';
import { useViewer } from '../viewer';

interface Group {
  name?: keyof Messages['shell']['groups'];
  operatorOnly?: boolean;
  pages: { name: keyof Messages['shell']['pages']; href: string; Icon: LucideIcon; role: Role }[];
}

const GROUPS: Group[] = [
  {
    pages: [
      { name: 'overview', href: '/', Icon: LayoutGrid, role: 'tester' },
      { name: 'chat', href: '/chat', Icon: MessageCircle, role: 'member' },
      { name: 'connectors', href: '/connectors', Icon: Cable, role: 'member' },
    ],
  },
  {
    name: 'build',
    pages: [
      { name: 'tools', href: '/tools', Icon: Plug, role: 'tester' },
      { name: 'registry', href: '/registry', Icon: Library, role: 'admin' },
      { name: 'models', href: '/models', Icon: Cpu, role: 'tester' },
      { name: 'agents', href: '/agents', Icon: Bot, role: 'tester' },
      { name: 'doctor', href: '/doctor', Icon: Stethoscope, role: 'tester' },
    ],
  },
  {
    name: 'run',
    pages: [
      { name: 'playground', href: '/playground', Icon: MessagesSquare, role: 'tester' },
      { name: 'inboxes', href: '/inboxes', Icon: Inbox, role: 'admin' },
      { name: 'contacts', href: '/contacts', Icon: Contact, role: 'admin' },
      { name: 'executions', href: '/executions', Icon: ScrollText, role: 'tester' },
      { name: 'usage', href: '/usage', Icon: ChartColumn, role: 'tester' },
    ],
  },
  {
    name: 'settings',
    pages: [
      { name: 'organization', href: '/settings/organization', Icon: Building2, role: 'member' },
      { name: 'members', href: '/settings/members', Icon: UsersRound, role: 'admin' },
      { name: 'auditTrail', href: '/settings/audit-trail', Icon: History, role: 'admin' },
      { name: 'apiKeys', href: '/settings/api-keys', Icon: KeyRound, role: 'admin' },
      { name: 'apiReference', href: '/settings/api-reference', Icon: BookOpen, role: 'tester' },
      { name: 'account', href: '/settings/account', Icon: UserRound, role: 'member' },
    ],
  },
  {
    name: 'operator',
    operatorOnly: true,
    pages: [
      { name: 'organizations', href: '/settings/organizations', Icon: Blocks, role: 'member' },
      { name: 'certificates', href: '/settings/certificates', Icon: ShieldCheck, role: 'member' },
    ],
  },
];

/** The pages that this member may open. */
export function useNavigation(): Group[] {
  const { can, isOperator } = useViewer();
  return GROUPS.map((group) => ({ ...group, pages: group.pages.filter((page) => can(page.role)) })).filter(
    (group) => group.pages.length > 0 && (isOperator || !group.operatorOnly),
  );
}
