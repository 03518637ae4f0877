import { exampleOf, fieldsOf, type Schema, type SchemaField } from './fields';
import type { Translate } from './translate';

type Content = Record<string, { schema?: Schema }>;

interface DeclaredOperation {
  summary?: string;
  description?: string;
  tags?: string[];
  parameters?: { name: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses?: Record<string, { content?: Content }>;
}

export interface OpenApiDocument {
  paths: Record<string, Record<string, DeclaredOperation>>;
}

export interface Operation {
  method: string;
  path: string;
  summary?: string;
  description?: string;
  parameters: SchemaField[];
  body: SchemaField[];
  responses: { status: string; mediaType?: string; fields: SchemaField[] }[];
  curl: string;
}

function curlOf(method: string, url: string, body: Schema | undefined, takesFile: boolean): string {
  const lines = [
    `curl ${method === 'GET' ? '' : `-X ${method} `}"${url}"`,
    '-H "Authorization: Api-Key $PATCHBAY_API_KEY"',
  ];
  if (body) lines.push('-H "Content-Type: application/json"', `-d '${JSON.stringify(exampleOf(body))}'`);
  if (takesFile) lines.push('-F file=@photo.jpg');
  return lines.join(' \\\n  ');
}

function describe(baseUrl: string, path: string, method: string, declared: DeclaredOperation): Operation {
  const { summary, description, parameters = [], requestBody, responses = {} } = declared;
  const body = requestBody?.content['application/json']?.schema;
  const bodyFields = fieldsOf(body ?? {});
  return {
    method,
    path,
    summary,
    description,
    parameters: fieldsOf({
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter((parameter) => parameter.required).map(({ name }) => name),
    }),
    body: bodyFields,
    responses: Object.entries(responses)
      .filter(([status]) => status.startsWith('2'))
      .flatMap(([status, { content }]): Operation['responses'] =>
        content
          ? Object.entries(content).map(([mediaType, { schema = {} }]) => ({
              status,
              mediaType,
              fields: fieldsOf(schema),
            }))
          : [{ status, fields: [] }],
      ),
    curl: curlOf(
      method,
      baseUrl + path.replace(/\{(\w+)\}/g, '<$1>'),
      bodyFields.length > 0 ? body : undefined,
      requestBody?.content['multipart/form-data'] !== undefined,
    ),
  };
}

function translated(operation: Operation, translate: Translate): Operation {
  const text = (english?: string): string | undefined => english && translate(english);
  const fields = (all: SchemaField[]): SchemaField[] =>
    all.map((field) => ({ ...field, description: text(field.description) }));
  return {
    ...operation,
    summary: text(operation.summary),
    description: text(operation.description),
    parameters: fields(operation.parameters),
    body: fields(operation.body),
    responses: operation.responses.map((response) => ({ ...response, fields: fields(response.fields) })),
  };
}

const headingOf = (tag: string): string =>
  tag.replaceAll('-', ' ').replace(/^api\b|^./, (start) => start.toUpperCase());

/** The operations by their first tag, in the document's order and the reader's language. */
export function groupOperations(
  document: OpenApiDocument,
  baseUrl: string,
  translate: Translate,
): { tag: string; heading: string; operations: Operation[] }[] {
  const groups = new Map<string, Operation[]>();
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, declared] of Object.entries(methods)) {
      const tag = declared.tags?.[0] ?? path;
      const operation = translated(describe(baseUrl, path, method.toUpperCase(), declared), translate);
      groups.set(tag, [...(groups.get(tag) ?? []), operation]);
    }
  }
  return [...groups].map(([tag, operations]) => ({ tag, heading: translate(headingOf(tag)), operations }));
}
