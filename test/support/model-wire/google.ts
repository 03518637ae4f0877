import { textOf, type Turn, type Wire } from './types';

const chunk = (partJson: string): string =>
  `{"candidates":[{"content":{"role":"model","parts":[${partJson}]}}]}`;

/** The Gemini API, where arguments are a JSON object and not text. */
export const google: Wire = {
  path: /:streamGenerateContent$/,
  read: ({ systemInstruction, contents, tools = [] }) => ({
    system: textOf(systemInstruction?.parts),
    tools: tools.flatMap((tool: any) => tool.functionDeclarations),
    turns: contents.flatMap(({ role, parts }: any): Turn[] => {
      const results = parts.flatMap((part: any) => part.functionResponse ?? []);
      if (results.length > 0)
        return results.map(({ response }: any) => ({ role: 'result', text: response.content }));
      const text = textOf(parts.filter((part: any) => !part.thought));
      return text ? [{ role: role === 'model' ? 'assistant' : 'user', text }] : [];
    }),
    images: contents
      .flatMap(({ parts }: any) => parts)
      .flatMap((part: any) => [part, ...(part.functionResponse?.parts ?? [])])
      .flatMap((part: any) => part.inlineData?.data ?? []),
  }),
  start: () => [],
  reasoning: (text, thoughtSignature) => [chunk(JSON.stringify({ text, thought: true, thoughtSignature }))],
  textStart: () => [],
  text: (text) => [chunk(JSON.stringify({ text }))],
  textEnd: () => [],
  call: ({ id, name, json }) => [
    chunk(
      `{"functionCall":{"name":${JSON.stringify(name)},"args":${json}},"thoughtSignature":"signed-${id}"}`,
    ),
  ],
  finish: () => [
    {
      candidates: [{ content: { role: 'model', parts: [{ text: '' }] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    },
  ],
};
