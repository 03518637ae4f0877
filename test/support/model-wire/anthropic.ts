import { blocksOf, halves, textOf, type Turn, type Wire } from './types';

const open = (index: number, block: object) => ({ type: 'content_block_start', index, content_block: block });
const add = (index: number, delta: object) => ({ type: 'content_block_delta', index, delta });
const close = (index: number) => ({ type: 'content_block_stop', index });
const usage = { input_tokens: 1, output_tokens: 1 };

/** The Messages API. */
export const anthropic: Wire = {
  path: /\/messages$/,
  read: ({ system, messages, tools = [] }) => ({
    system: textOf(system),
    tools: tools.map(({ name, description, input_schema }: any) => ({
      name,
      description,
      parameters: input_schema,
    })),
    turns: messages.flatMap(({ role, content }: any): Turn[] => [
      ...blocksOf(content)
        .filter((block) => block.type === 'tool_result')
        .map((block): Turn => ({ role: 'result', text: textOf(block.content) })),
      ...(textOf(content) ? [{ role, text: textOf(content) }] : []),
    ]),
    images: messages
      .flatMap(({ content }: any) => blocksOf(content))
      .flatMap((block: any) => [block, ...blocksOf(block.content)])
      .flatMap((block: any) => (block.type === 'image' ? block.source.data : [])),
  }),
  start: () => [
    { type: 'message_start', message: { id: 'msg_1', role: 'assistant', model: 'stand-in', usage } },
  ],
  reasoning: (thinking, signature) => [
    open(0, { type: 'thinking', thinking: '' }),
    add(0, { type: 'thinking_delta', thinking }),
    add(0, { type: 'signature_delta', signature }),
    close(0),
  ],
  textStart: () => [open(1, { type: 'text', text: '' })],
  text: (text) => [add(1, { type: 'text_delta', text })],
  textEnd: () => [close(1)],
  call: ({ id, name, json }, index) => [
    open(index + 2, { type: 'tool_use', id, name, input: {} }),
    ...halves(json).map((piece) => add(index + 2, { type: 'input_json_delta', partial_json: piece })),
    close(index + 2),
  ],
  finish: (hasCalls) => [
    { type: 'message_delta', delta: { stop_reason: hasCalls ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ],
};
