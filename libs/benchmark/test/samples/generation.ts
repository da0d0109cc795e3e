import type { Sample } from './sample.js';

const jsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const task = (metric: unknown, gold: string | string[]) => ({
  name: 'Texts',
  type: 'generation',
  metrics: [metric],
  gold,
});

// ROUGE-1's F is 2 x 2 / (2 + 3) for the first of these, and 2 x 3 / (4 + 4) for the second.
const REFERENCES = ['rain falls, softly', 'the "old" bridge closed'];
const PREDICTIONS = ['rain falls', 'the bridge, "new", closed'];
const ROUGE_1 = (100 * (0.8 + 0.75)) / 2;

export const samples: Sample[] = [
  {
    name: 'lines with two references',
    task: task('bleu', ['a.en', 'b.en']),
    gold: {
      'a.en': 'A dog runs on the beach.\nHello there.\nTwo men are cooking.\n',
      'b.en': 'The dog is running on sand.\nHi!\nTwo men cook dinner.\n',
    },
    predictions: { 'Texts.txt': 'A dog runs on the sand.\n\nTwo men cook dinner.\n' },
    // The nearest references have 7 + 2 + 5 tokens, and the predictions 12.
    score: 100 * Math.exp(1 - 14 / 12) * ((12 / 12) * (9 / 10) * (6 / 8) * (4 / 6)) ** 0.25,
  },
  {
    name: 'JSON Lines with sentences and lists of references',
    task: task({ id: 'rougeLsum', stem: true }, 'gold.jsonl'),
    gold: {
      'gold.jsonl': jsonLines([
        { id: 'b', references: ['prices rose.\nshops closed.'] },
        { id: 'a', references: ['nothing alike', 'the team won again'] },
      ]),
    },
    predictions: {
      'Texts.jsonl': jsonLines([
        { id: 'a', prediction: 'the team lost again' },
        { id: 'b', prediction: 'shop closing.\nprices rose.' },
      ]),
    },
    score: (100 * (1 + 0.75)) / 2,
  },
  {
    name: 'a JSON array and a map',
    task: task('rouge1', 'gold.json'),
    gold: { 'gold.json': JSON.stringify(REFERENCES) },
    predictions: { 'Texts.json': JSON.stringify({ 1: PREDICTIONS[1], 0: PREDICTIONS[0] }) },
    score: ROUGE_1,
  },
  {
    name: "Kaldi's text and sclite's trn",
    task: task('wer', 'text'),
    gold: { text: 'a_1 rain falls softly\nb_1 the bridge closed\nb_2 good night\n' },
    predictions: { 'Texts.trn': 'the fridge closed (b_1)\n(b_2)\nrain falls (a_1)\n' },
    // One word is changed and three are lost, of eight.
    score: 50,
  },
  {
    name: 'TSV and CSV',
    task: task('rouge1', 'gold.tsv'),
    gold: { 'gold.tsv': `id\treference\nx\t${REFERENCES[0]}\ny\t${REFERENCES[1]}\n` },
    predictions: { 'Texts.csv': 'id,prediction\ny,"the bridge, ""new"", closed"\nx,rain falls\n' },
    score: ROUGE_1,
  },
];
