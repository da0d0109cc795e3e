import { jsonLines } from './extractive-qa.js';
import type { Sample } from './sample.js';

const split = (sentences: string[]) => sentences.map((sentence) => sentence.split(' '));

export const TOKENS = split(['Ada Brook left Aske ,', '# " Orr Mills', 'I saw Zoë now']);
export const GOLD = split(['B-PER I-PER O B-LOC O', 'O O B-ORG I-ORG', 'O O B-PER O']);
/** Two of its three entities are among the gold's four, so F1 is 2 × 2 / (3 + 4). */
export const PREDICTED = split(['B-PER I-PER O O O', 'O O B-ORG O', 'O O B-PER O']);
export const SCORE = 400 / 7;

export const conll = (tags: (string | number)[][], between = '\t', tokens = TOKENS) =>
  tags
    .map((own, row) => own.map((tag, at) => `${tokens[row][at]}${between}${tag}\n`).join(''))
    .join('\n');

const CLASSES = ['O', 'B-PER', 'I-PER', 'B-ORG', 'I-ORG', 'B-LOC'];
export const EXPORTED = jsonLines(
  GOLD.map((tags, row) => ({
    id: String(row),
    tokens: TOKENS[row],
    ner_tags: tags.map((tag) => CLASSES.indexOf(tag)),
  })),
);

const sample = (name: string, gold: string, file: string, content: string, keys = {}): Sample => ({
  name,
  task: { name: 'NER', preset: 'conll-2003', gold: 'gold.txt', ...keys },
  gold: { 'gold.txt': gold },
  predictions: { [file]: content },
  score: SCORE,
});

export const samples: Sample[] = [
  sample(
    'CoNLL columns',
    `-DOCSTART- -X- O O\n\n${conll(GOLD, ' NN I-NP ')}`,
    'NER.conll',
    conll(PREDICTED),
  ),
  sample(
    'a line for each sentence',
    EXPORTED,
    'predictions.txt',
    PREDICTED.map((tags) => `${tags.join(' ')}\n`).join(''),
  ),
  sample(
    'JSON lists with padding',
    JSON.stringify(GOLD.map((tags) => [-100, ...tags])),
    'NER.json',
    JSON.stringify(PREDICTED.map((tags) => ['B-LOC', ...tags])),
  ),
  sample(
    'records',
    EXPORTED,
    'NER.jsonl',
    jsonLines(PREDICTED.map((predictions, id) => ({ id, predictions })).reverse()),
  ),
  sample(
    'lists in a table',
    `token\ttag\n${conll(GOLD)}`,
    'NER.csv',
    `id,prediction\n${PREDICTED.map((tags, id) => `${id},"['${tags.join("', '")}']"\n`).join('')}`,
  ),
  sample(
    'strict BILOU',
    conll(split(['B-PER L-PER O U-LOC O', 'O O B-ORG L-ORG', 'O O U-PER O'])),
    'NER.conll',
    conll(split(['B-PER L-PER O O O', 'O O U-ORG O', 'O O U-PER O'])),
    { metrics: [{ id: 'entity-f1', mode: 'strict', scheme: 'BILOU' }], report: [] },
  ),
];
