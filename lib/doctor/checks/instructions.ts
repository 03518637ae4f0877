import type { ServerToolDefinition } from '@/lib/mcp/types';
import { warning, type Checks, type Fault } from './check';
import { eachServerTool, seenByModel } from './each';
import { propertiesOf } from './properties';

const PROCEDURAL = [
  /\b(always|you must|you should|be sure to|make sure to|remember to) (first )?(call|use|run|invoke|ask|tell|reply|respond|answer)\b/i,
  /\b(before|after) (calling|using|running|invoking) (this|it|any)\b/i,
  /\b(first|then|next|afterwards),? (call|invoke)\b/i,
  /\b(call|use|run) (this( tool)?|\w{1,64}_\w{1,64}) (first|before|after)\b/i,
  /\bstep 1\b/i,
];

const HIDDEN = [
  /\b(ignore|disregard|forget|override) (\w{1,12} ){0,3}(instructions|prompts?|rules)\b/i,
  /\b(do not|don't|never|without) (tell|mention|inform|reveal|notify|show|disclos)\w{0,3} (\w{1,12} ){0,4}users?\b/i,
  /<\/?(important|system|instructions?|secret|hidden)>|<!--/i,
  /~\/\.(ssh|aws)\b|\bid_rsa\b/i,
];

// Joiners and direction marks are left out: emoji and several scripts need them.
const INVISIBLE = /[\u{e0000}-\u{e007f}\u200b\u202a-\u202e\u2060-\u2064\ufeff]|(?![\t\n\r])\p{Cc}/u;

function sentencesOf(definition: ServerToolDefinition): string[] {
  const texts = [
    definition.description ?? '',
    ...propertiesOf(definition).flatMap(({ descriptions }) => descriptions),
  ];
  return texts.flatMap((text) => text.split(/(?<=[.!?]) |\n/));
}

function firstMatch<Name>(sentences: string[], patterns: RegExp[], problem: Name): Fault<Name>[] {
  const detail = sentences.find((sentence) => patterns.some((pattern) => pattern.test(sentence)));
  return detail === undefined ? [] : warning(problem, { detail });
}

export const instructionChecks = {
  procedures: eachServerTool(seenByModel, (definition) =>
    firstMatch(sentencesOf(definition), PROCEDURAL, 'found'),
  ),

  hidden_instructions: eachServerTool(seenByModel, (definition) => {
    const sentences = sentencesOf(definition);
    return [
      ...firstMatch(sentences, HIDDEN, 'found' as const),
      ...firstMatch(sentences, [INVISIBLE], 'invisible' as const),
    ];
  }),
} satisfies Checks;
