import { consoleHost } from '@/lib/api/console-host';
import { currentSessionId } from '@/lib/console/session';

export async function POST(request: Request): Promise<Response> {
  return consoleHost().handleRpc(request, await currentSessionId());
}
