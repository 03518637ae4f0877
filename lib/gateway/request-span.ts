import type { Tracer } from '@/lib/platform/monitoring/tracer';
import type { Exchange } from './exchange';
import type { RpcRequest } from './messages';
import { RpcError } from './rpc-error';

const METHOD =
  /^(initialize|ping|server\/discover|tools\/(call|list)|resources\/(read|list|templates\/list))$/;

/** The conventions' MCP server span, which continues the trace that `_meta` names: https://opentelemetry.io/docs/specs/semconv/gen-ai/mcp/ */
export function inRequestSpan<Answer>(
  tracer: Tracer,
  { key, agent }: Exchange,
  { id, method: asked, params }: RpcRequest,
  answer: () => Promise<Answer>,
): Promise<Answer> {
  const method = METHOD.test(asked) ? asked : '_OTHER';
  const tool = method === 'tools/call' && typeof params['name'] === 'string' ? params['name'] : undefined;
  const attributes = {
    'mcp.method.name': method,
    'jsonrpc.request.id': String(id),
    ...(tool && { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': tool }),
    'network.transport': 'tcp',
    'network.protocol.name': 'http',
    'gen_ai.agent.id': agent.id,
    'patchbay.organization.id': key.organizationId,
  };
  const name = tool ? `${method} ${tool}` : method;
  return tracer.inSpan({ name, kind: 'SERVER', attributes, carrier: params['_meta'] }, (span) =>
    answer().catch((error: unknown) => {
      if (error instanceof RpcError) {
        span.setAttribute('rpc.response.status_code', String(error.code));
        tracer.fail(span, String(error.code));
      }
      throw error;
    }),
  );
}
