import type { Tracer } from '@/lib/platform/monitoring/tracer';
import type { AskingCall, CallOutcome, CallRequest } from './types';

/** A call, with its retries, as the conventions' MCP client span: https://opentelemetry.io/docs/specs/semconv/gen-ai/mcp/ */
export function inCallSpan(
  tracer: Tracer,
  request: CallRequest,
  call: (request: CallRequest) => Promise<CallOutcome | AskingCall>,
): Promise<CallOutcome | AskingCall> {
  const { target, caller, name } = request;
  const attributes = {
    'mcp.method.name': 'tools/call',
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': name,
    'network.transport': 'tcp',
    'network.protocol.name': 'http',
    ...serverAttributes(target.url),
    'patchbay.organization.id': target.organizationId,
    'patchbay.tool.id': target.id,
    'patchbay.call.source': caller.source,
  };
  return tracer.inSpan({ name: `tools/call ${name}`, kind: 'CLIENT', attributes }, async (span) => {
    const outcome = await call({ ...request, traceparent: tracer.traceparentOf(span) });
    span.setAttributes({
      'patchbay.execution.id': outcome.executionId,
      'patchbay.call.status': outcome.status,
      'patchbay.call.retries': outcome.retryCount,
    });
    if ('error' in outcome) tracer.fail(span, outcome.error.code);
    else if (outcome.status === 'tool_error') tracer.fail(span, 'tool_error');
    return outcome;
  });
}

/** Only host and port, since the rest of a URL often holds a key. */
export function serverAttributes({ hostname, port, protocol }: URL): Record<string, string | number> {
  return { 'server.address': hostname, 'server.port': Number(port || (protocol === 'https:' ? 443 : 80)) };
}
