// The server tools that the suite's scenarios describe, and that ask the user.
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { inputRequired } from '@modelcontextprotocol/server';
import type { Generation } from '../support/asking-servers';
import type { FixtureTool } from '../support/mcp-servers';

const STRING = { type: 'string' };
const OPTIONS = ['option1', 'option2', 'option3'];
const TITLED = OPTIONS.map((value) => ({ const: value, title: value.toUpperCase() }));

/** Before revision 2026-07-28, the call stays open while it asks. */
function holding(name: string, properties: object): FixtureTool {
  return {
    name,
    async run({ message = 'Please fill this in.' }, { sendRequest }) {
      const params = { message, requestedSchema: { type: 'object', properties } };
      const { action, content } = await sendRequest(
        { method: 'elicitation/create', params },
        ElicitResultSchema,
      );
      return `Elicitation completed: action=${action}, content=${JSON.stringify(content)}`;
    },
  };
}

/** From then on it ends with each question: one a round, under these keys. */
function retrying(name: string, rounds: [key: string, properties: object][]): FixtureTool {
  return {
    name,
    run(_args, { requestState, inputResponses }) {
      const asked = Number(requestState() ?? 0);
      const round = inputResponses?.[rounds[asked]![0]]?.action === 'accept' ? asked + 1 : asked;
      if (round === rounds.length)
        return `Hello: ${JSON.stringify(inputResponses)}${requestState() ? ' state-ok' : ''}`;
      const [key, properties] = rounds[round]!;
      const question = inputRequired.elicit({
        message: `Please answer ${key}.`,
        requestedSchema: { type: 'object', properties } as any,
      });
      return inputRequired({ inputRequests: { [key]: question }, requestState: String(round) });
    },
  };
}

export const ASKING_TOOLS: Record<Generation, FixtureTool[]> = {
  '2025-11-25': [
    holding('test_elicitation', { username: STRING, email: STRING }),
    holding('test_elicitation_sep1034_defaults', {
      name: { ...STRING, default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { ...STRING, enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
    holding('test_elicitation_sep1330_enums', {
      untitledSingle: { ...STRING, enum: OPTIONS },
      titledSingle: { ...STRING, oneOf: TITLED },
      legacyEnum: { ...STRING, enum: OPTIONS, enumNames: TITLED.map(({ title }) => title) },
      untitledMulti: { type: 'array', items: { ...STRING, enum: OPTIONS } },
      titledMulti: { type: 'array', items: { anyOf: TITLED } },
    }),
  ],
  '2026-07-28': [
    retrying('test_streaming_elicitation', [['user_name', { name: STRING }]]),
    retrying('test_input_required_result_elicitation', [['user_name', { name: STRING }]]),
    retrying('test_input_required_result_request_state', [['confirm', { ok: { type: 'boolean' } }]]),
    retrying('test_input_required_result_tampered_state', [['confirm', { ok: { type: 'boolean' } }]]),
    retrying('test_input_required_result_multi_round', [
      ['step1', { name: STRING }],
      ['step2', { color: STRING }],
    ]),
  ],
};
