import { useTranslations } from 'next-intl';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { isApiError } from '@/lib/console/errors';
import type { Tool } from '@/lib/features/tools/schemas';
import { fieldError } from '@/lib/platform/errors';
import { headersOf, problemOf, type HeaderDraft, type HeaderSet } from './headers';
import { originOf } from './origin';
import { useCheck, type CheckResult, type Steps } from './use-check';

export interface ConnectionValues {
  mcpUrl: string;
  authSubject: Tool['authSubject'];
  rawMcpHeader: HeaderDraft;
}

export interface Connection {
  /** For the operations. */
  input: Omit<ConnectionValues, 'rawMcpHeader'> & { rawMcpHeader: HeaderSet };
  /** The tool that is being edited. */
  toolId: string | undefined;
  /** The stored headers that may still be used. */
  kept: HeaderSet;
  /** The origin that the URL has moved to. */
  movedTo: string | null;
  check: CheckResult;
  /** Messages by field, for what must be put right before anything is sent. */
  problems: Record<string, string | undefined>;
  /** Why the last check failed, by field. The empty name stands for no field. */
  failures: Record<string, string | undefined>;
  test: () => void;
  /** Checks a URL unasked, and therefore only when no secret would go with it. */
  preview: (mcpUrl: string, authSubject?: Tool['authSubject']) => void;
  /** Checks unless that has passed already, and throws what failed. */
  verify: () => Promise<Steps>;
}

function failedStep(steps: Steps): { field: string; message: string } | undefined {
  const failed = Object.values(steps).find(({ state }) => state === 'failed');
  return (
    failed && { field: failed.step === 'auth' ? 'rawMcpHeader' : 'mcpUrl', message: failed.detail ?? '' }
  );
}

export function useConnection(values: ConnectionValues, stored?: Tool): Connection {
  const t = useTranslations('tools.connection');
  const messageOf = useErrorMessage();
  const origin = originOf(values.mcpUrl);
  const hasMoved = !!stored && origin !== originOf(stored.mcpUrl);
  const kept = stored && !hasMoved ? stored.rawMcpHeaderMasked : {};
  const input = {
    mcpUrl: values.mcpUrl.trim(),
    authSubject: values.authSubject,
    rawMcpHeader: headersOf(values.rawMcpHeader, kept),
  };
  const request = { ...input, toolId: stored?.id };
  const [check, run] = useCheck(request);
  const problem = problemOf(values.rawMcpHeader, kept);

  function failures(): Connection['failures'] {
    const { error } = check;
    if (error) return (isApiError(error) && error.data?.fields) || { '': messageOf(error) };
    const failed = failedStep(check.steps);
    return failed ? { [failed.field]: failed.message } : {};
  }

  return {
    input,
    toolId: stored?.id,
    kept,
    movedTo: hasMoved ? origin : null,
    check,
    problems: {
      mcpUrl: input.mcpUrl ? undefined : t('problems.noUrl'),
      rawMcpHeader: problem && t(`problems.${problem.key}`, { name: problem.name }),
    },
    failures: failures(),
    test: () => void run(request),
    preview: (typed, authSubject = values.authSubject) => {
      const mcpUrl = typed.trim();
      const isChecked =
        mcpUrl === input.mcpUrl && authSubject === input.authSubject && (check.steps.resolve ?? check.error);
      if (mcpUrl && !stored && !isChecked && values.rawMcpHeader.kind === 'none')
        void run({ ...request, mcpUrl, authSubject });
    },
    verify: async () => {
      const { steps, error } = check.steps.catalog?.state === 'passed' ? check : await run(request);
      if (error) throw error;
      const failed = failedStep(steps);
      if (failed) throw fieldError(failed.field, failed.message, 'CONNECTION_FAILED');
      return steps;
    },
  };
}
