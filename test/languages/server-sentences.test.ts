import { expect, test } from 'vitest';
import { createReader, splitSentences } from '@/lib/console/i18n/sentences';
import english from '@/messages/en/errors.json';
import { HOLE, textsIn } from './source-texts';

/** Their sentences never reach a page. */
const FILES_FOR_OTHERS = [
  // For whoever starts the server or runs the command.
  /^lib\/(server|platform\/(database|replicas|monitoring|start-error|settings|root-secret|data-directory|keyring))/,
  /^lib\/doctor\/(command|terminal)/,
  // For programs.
  /^lib\/(gateway|api\/(openapi|rest|oauth-routes|file-routes|console-host|operations\/(conversations|grants|organization)))/,
  // For models.
  /^lib\/chat\/(prompt|results|tools\/search|schema\/aliases)/,
  /^lib\/features\/(attachments\/for-model|tools\/add-example)/,
];

/** The same for single sentences, by how they begin. */
const SENTENCES_FOR_OTHERS = [
  // For the API reference.
  'Only for the operator.',
  'Needs the role',
  'A widget token may call it too.',
  // For an integrator's own chat. The console and the widget draw these pauses themselves.
  'Connect 0: open the link',
  '0 asks: ',
  '0 asks you to open',
  // For models.
  'I have connected',
  'Any value; nested like',
  'Items in this order',
  'Call this when the user needs',
  'The user has connected',
  'Use its tools now',
  // Signs of a bug, for the log.
  'A reply ended without a status.',
  'The call does not ask this question.',
  'The guarded client takes',
  'WWW-Authenticate',
];

const read = createReader(english);
const texts = textsIn('lib').filter(({ file }) => !FILES_FOR_OTHERS.some((pattern) => pattern.test(file)));
const sentences = texts.flatMap(({ file, text }) =>
  splitSentences(text.trim())
    .map((sentence) => ({ file, sentence: sentence.trim() }))
    .filter(({ sentence }) => /^[A-Z"0].*[a-z]{2}.*(\.|: 0)$/.test(sentence) && sentence.includes(' ')),
);

/** The templates that spell out what a sentence's holes can be, such as "a read" and "a write". */
function spelledOut(sentence: string): string[] {
  const pattern = new RegExp(`^${sentence.replaceAll(/[^\w\s]/g, '\\$&').replaceAll(/\b0\b/g, '.+')}$`);
  if (sentence.replaceAll(HOLE, '').length < 15) return [];
  return Object.entries(english).flatMap(([key, template]) => (pattern.test(template) ? key : []));
}

function keysOf(sentence: string): string[] {
  const keys = [...read(sentence).sentences.map(({ key }) => key), ...spelledOut(sentence)];
  // A hole in front may be a whole message that this sentence adds to.
  return keys.length === 0 && /^0 [A-Z]/.test(sentence) ? keysOf(sentence.slice(2)) : keys;
}

test('each sentence that the server can say has a template in messages/en/errors.json', () => {
  const missing = sentences
    .filter(({ sentence }) => !SENTENCES_FOR_OTHERS.some((start) => sentence.startsWith(start)))
    .filter(({ sentence }) => keysOf(sentence).length === 0)
    .map(({ file, sentence }) => `${file}: ${sentence}`);
  expect([...new Set(missing)]).toEqual([]);
});

test('each template is a sentence that the server can say', () => {
  const used = new Set(sentences.flatMap(({ sentence }) => keysOf(sentence)));
  // Some are picked from a table, without their full stop.
  const isPiece = (template: string) => texts.some(({ text }) => text.endsWith(`. ${template.slice(0, -1)}`));
  const unused = Object.entries(english).filter(([key, template]) => !used.has(key) && !isPiece(template));
  expect(unused).toEqual([]);
});
