import { FileUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, useState, type ReactNode } from 'react';
import { Form, FormError } from '@/components/console/form';
import { Section } from '@/components/console/page';
import { Card } from '@/components/console/settings-card';
import { useForm } from '@/components/console/use-form';
import { AskDoctor } from '@/components/doctor/ask-doctor';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { Link } from '@/components/ui/link';
import { ServerText } from '@/components/ui/server-text';
import { api } from '@/lib/console/api';
import type { DiagnoseInput } from '@/lib/doctor/schemas';
import type { ImportResult } from '@/lib/features/tools/schemas';
import { LIMITS } from '@/lib/platform/limits';

const SAMPLE = JSON.stringify({ mcpServers: { orders: { url: 'https://example.com/mcp' } } }, null, 2);
const TONES = { created: 'success', skipped: 'neutral', failed: 'danger' } as const;

const takeFocus = (list: HTMLElement | null): void => list?.focus();

interface Outcome extends ImportResult {
  /** What the doctor needs, for a server that failed. */
  patient?: DiagnoseInput;
}

/** The answer repeats no header, so those of the failed servers are read from the text here. */
async function withPatients(results: ImportResult[], config: string): Promise<Outcome[]> {
  if (!results.some(({ status }) => status === 'failed')) return results;
  const { readMcpJson } = await import('@/lib/features/tools/mcp-json');
  const servers = readMcpJson(config);
  return results.map((result, index) => {
    const server = servers[index];
    if (result.status !== 'failed' || !server || 'skipped' in server) return result;
    return { ...result, patient: { url: server.url, headers: server.headers } };
  });
}

function Results({ results }: { results: Outcome[] }): ReactNode {
  const t = useTranslations('tools.add.import');
  const added = results.filter(({ status }) => status === 'created').length;
  return (
    <div ref={takeFocus} tabIndex={-1} className="outline-none">
      <Section title={t('results', { added, total: results.length })}>
        <ul className="panel divide-y">
          {results.map(({ name, status, toolId, reason, patient }, index) => (
            <li key={index}>
              <div className="flex items-start justify-between gap-4 px-3 py-2.5">
                <div className="min-w-0 wrap-anywhere">
                  {toolId ? (
                    <Link
                      href={`/tools/${toolId}${status === 'created' ? '?added=1' : ''}`}
                      className="link font-medium"
                    >
                      {name || toolId}
                    </Link>
                  ) : (
                    <p className="font-medium">{name}</p>
                  )}
                  {reason && (
                    <p className="text-muted-foreground">
                      <ServerText text={reason} />
                    </p>
                  )}
                </div>
                <Badge tone={TONES[status]}>{t(`statuses.${status}`)}</Badge>
              </div>
              {patient && <AskDoctor input={patient} />}
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}

function ChooseConfigFile({ onText }: { onText: (text: string) => void }): ReactNode {
  const t = useTranslations('tools.add.import');
  const picker = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string | null>(null);

  function read(file: File): void {
    if (file.size > LIMITS.requestBytes) return setProblem(t('tooLarge', { name: file.name }));
    setProblem(null);
    // Unlike `file.text()`, it follows the byte order mark of a file that Windows saved as UTF-16.
    const reader = new FileReader();
    reader.addEventListener('load', () => onText(reader.result as string));
    reader.addEventListener('error', () => setProblem(t('unreadable', { name: file.name })));
    reader.readAsText(file);
  }

  return (
    <div className="flex flex-wrap items-center gap-3">
      <Button onClick={() => picker.current?.click()}>
        <FileUp />
        {t('chooseFile')}
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".json,.jsonc,.txt"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) read(target.files[0]);
          target.value = '';
        }}
      />
      {problem && (
        <p role="alert" className="min-w-0 text-xs wrap-anywhere text-danger">
          {problem}
        </p>
      )}
    </div>
  );
}

export function ImportConfig(): ReactNode {
  const t = useTranslations('tools.add.import');
  const [results, setResults] = useState<Outcome[] | null>(null);
  const form = useForm({
    initial: { config: '' },
    validate: ({ config }) => ({ config: config.trim() ? undefined : t('blank') }),
    submit: async (values) => {
      setResults(null);
      return withPatients((await api.tools.import(values)).results, values.config);
    },
    onSuccess: setResults,
  });
  const submit = (
    <Button type="submit" variant="primary" loading={form.pending}>
      {t('submit')}
    </Button>
  );
  return (
    <Form form={form} className="flex flex-col gap-6">
      <Card title={t('title')} description={t('description')} note={t('note')} actions={submit}>
        <Field name="config" label={t('config')}>
          <Textarea
            {...form.text('config')}
            placeholder={SAMPLE}
            spellCheck={false}
            autoComplete="off"
            autoCapitalize="none"
            className="min-h-48 font-mono text-xs"
          />
        </Field>
        <ChooseConfigFile onText={(text) => form.set('config', text)} />
        <FormError form={form} />
      </Card>
      {results && <Results results={results} />}
    </Form>
  );
}
