import type { ReactNode } from 'react';
import { LeaveGuard } from '@/components/console/leave-guard';
import { Providers } from '@/components/console/providers';
import { Shell } from '@/components/console/shell/shell';
import { ViewerProvider } from '@/components/console/viewer';
import { ConsoleLanguage } from '@/components/languages/console-language';
import { PageProgress } from '@/components/ui/page-progress';
import { requireViewer } from '@/lib/console/server';
import { roleCovers, roleSchema } from '@/lib/features/members/roles';

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const viewer = await requireViewer();
  // Worked out here, so that the browser does not need zod.
  const roles = roleSchema.options.filter((role) => roleCovers(viewer.role, role));
  return (
    <ViewerProvider viewer={viewer} roles={roles}>
      <ConsoleLanguage>
        <Providers>
          <PageProgress>
            <LeaveGuard>
              <Shell>{children}</Shell>
            </LeaveGuard>
          </PageProgress>
        </Providers>
      </ConsoleLanguage>
    </ViewerProvider>
  );
}
