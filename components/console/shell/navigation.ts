import {
  BookOpen,
  Bot,
  Building2,
  Cpu,
  KeyRound,
  LayoutGrid,
  MessagesSquare,
  Plug,
  ScrollText,
  UserRound,
  type LucideIcon,
} from 'lucide-react';
import type { Messages } from 'next-intl';
import type { Role } from '@/lib/features/members/roles';
import { useViewer } from '../viewer';

interface Group {
  name?: keyof Messages['shell']['groups'];
  pages: { name: keyof Messages['shell']['pages']; href: string; Icon: LucideIcon; role: Role }[];
}

const GROUPS: Group[] = [
  { pages: [{ name: 'overview', href: '/', Icon: LayoutGrid, role: 'member' }] },
  {
    name: 'build',
    pages: [
      { name: 'tools', href: '/tools', Icon: Plug, role: 'tester' },
      { name: 'models', href: '/models', Icon: Cpu, role: 'tester' },
      { name: 'agents', href: '/agents', Icon: Bot, role: 'tester' },
    ],
  },
  {
    name: 'run',
    pages: [
      { name: 'playground', href: '/playground', Icon: MessagesSquare, role: 'tester' },
      { name: 'executions', href: '/executions', Icon: ScrollText, role: 'tester' },
    ],
  },
  {
    name: 'settings',
    pages: [
      { name: 'organization', href: '/settings/organization', Icon: Building2, role: 'member' },
      { name: 'apiKeys', href: '/settings/api-keys', Icon: KeyRound, role: 'admin' },
      { name: 'apiReference', href: '/settings/api-reference', Icon: BookOpen, role: 'tester' },
      { name: 'account', href: '/settings/account', Icon: UserRound, role: 'member' },
    ],
  },
];

/** The pages that this member may open. */
export function useNavigation(): Group[] {
  const { can } = useViewer();
  return GROUPS.map((group) => ({ ...group, pages: group.pages.filter((page) => can(page.role)) })).filter(
    (group) => group.pages.length > 0,
  );
}
