import { base64Of, blocksOf, halves, textOf, type Wire } from './types';

function chunk(delta: object, finishReason: string | null = null): object {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'stand-in', choices };
}

/** The Chat Completions API. */
export const openaiCompatible: Wire = {
  path: /\/chat\/completions$/,
  read: ({ messages, tools = [] }) => ({
    system: textOf(messages.find(({ role }: any) => role === 'system')?.content),
    tools: tools.map((tool: any) => tool.function),
    turns: messages
      .filter(({ role, content }: any) => role !== 'system' && content)
      .map(({ role, content }: any) => ({ role: role === 'tool' ? 'result' : role, text: textOf(content) })),
    images: messages
      .flatMap(({ content }: any) => blocksOf(content))
      .flatMap((block: any) => (block.type === 'image_url' ? base64Of(block.image_url.url) : [])),
  }),
  start: () => [chunk({ role: 'assistant', content: '' })],
  reasoning: (text) => [chunk({ reasoning_content: text })],
  textStart: () => [],
  text: (content) => [chunk({ content })],
  textEnd: () => [],
  call: ({ id, name, json }, index) => [
    chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
    ...halves(json).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
  ],
  finish: (hasCalls) => [chunk({}, hasCalls ? 'tool_calls' : 'stop'), '[DONE]'],
};
