import { base64Of, blocksOf, halves, textOf, type Turn, type Wire } from './types';

const message = { type: 'message', id: 'msg_1', role: 'assistant' };
const isSystem = (item: any): boolean => item.role === 'system' || item.role === 'developer';

/** The Responses API. */
export const openai: Wire = {
  path: /\/responses$/,
  read: ({ input, tools = [] }) => ({
    system: textOf(input.find(isSystem)?.content),
    tools,
    turns: input.flatMap((item: any): Turn[] => {
      if (item.type === 'function_call_output') return [{ role: 'result', text: textOf(item.output) }];
      return item.role && !isSystem(item) ? [{ role: item.role, text: textOf(item.content) }] : [];
    }),
    images: input
      .flatMap((item: any) => blocksOf(item.output ?? item.content))
      .flatMap((block: any) => (block.type === 'input_image' ? base64Of(block.image_url) : [])),
  }),
  start: () => [{ type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'stand-in' } }],
  reasoning(text, signature) {
    const item = { type: 'reasoning', id: 'rs_1', encrypted_content: signature };
    const at = { item_id: item.id, output_index: 0, summary_index: 0 };
    return [
      { type: 'response.output_item.added', output_index: 0, item: { ...item, encrypted_content: null } },
      { type: 'response.reasoning_summary_part.added', ...at },
      { type: 'response.reasoning_summary_text.delta', ...at, delta: text },
      { type: 'response.reasoning_summary_part.done', ...at },
      { type: 'response.output_item.done', output_index: 0, item },
    ];
  },
  textStart: () => [{ type: 'response.output_item.added', output_index: 1, item: message }],
  text: (delta) => [{ type: 'response.output_text.delta', item_id: message.id, output_index: 1, delta }],
  textEnd: () => [{ type: 'response.output_item.done', output_index: 1, item: message }],
  call({ id, name, json }, index) {
    const item = { type: 'function_call', id: `fc_${id}`, call_id: id, name };
    const at = { output_index: index + 2 };
    return [
      { type: 'response.output_item.added', ...at, item: { ...item, arguments: '' } },
      ...halves(json).map((delta) => ({
        type: 'response.function_call_arguments.delta',
        ...at,
        item_id: item.id,
        delta,
      })),
      { type: 'response.output_item.done', ...at, item: { ...item, arguments: json, status: 'completed' } },
    ];
  },
  finish: () => [{ type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } }],
};
