import { normal, pick } from '../../apps/cli/src/demo/random.js';
import { type Inventor, times } from './invented.js';

/** A task type at the size of its best-known data set. */
export interface UsualTask {
  size: number;
  /** What `size` counts. */
  rows: string;
  /** Its entry in benchmark.yaml, less the name, type and gold. */
  rules: object;
  /** Of the gold file and of the predictions. */
  extensions: [string, string];
  /** One row's text in those two files. */
  row: (inventor: Inventor, id: number) => [string, string];
  headers?: [string, string];
}

const NLI = ['entailment', 'neutral', 'contradiction'];
const EMOTIONS = times(28, (at) => `emotion${at}`);
const TABLES: Pick<UsualTask, 'extensions' | 'headers'> = {
  extensions: ['tsv', 'tsv'],
  headers: ['index\tlabel', 'index\tprediction'],
};

/** By task type. */
export const USUAL_TASKS: Partial<Record<string, UsualTask>> = {
  classification: {
    size: 9796,
    rows: 'pairs, as in MNLI',
    rules: { labels: NLI, metrics: ['accuracy', 'macro-f1'] },
    ...TABLES,
    row({ random }, id) {
      const label = pick(random, NLI);
      return [`${id}\t${label}`, `${id}\t${random() < 0.8 ? label : pick(random, NLI)}`];
    },
  },
  'multi-label': {
    size: 5427,
    rows: 'comments of 28 labels, as in GoEmotions',
    rules: { labels: EMOTIONS, metrics: ['macro-f1', 'micro-f1', 'samples-f1'] },
    extensions: ['csv', 'csv'],
    headers: [['id', ...EMOTIONS].join(), ['id', ...EMOTIONS].join()],
    row({ random }, id) {
      const gold = EMOTIONS.map(() => Number(random() < 0.05));
      const predicted = gold.map((flag) => (random() < 0.02 ? 1 - flag : flag));
      return [[id, ...gold].join(), [id, ...predicted].join()];
    },
  },
  'dependency-parsing': {
    size: 2077,
    rows: 'sentences, as in UD English EWT',
    rules: { metrics: ['las'], report: ['uas', 'upos'] },
    extensions: ['conllu', 'conllu'],
    row({ random, words }) {
      const forms = words(12);
      const line = (form: string, at: number): string =>
        `${at + 1}\t${form}\t_\tX\t_\t_\t${at > 1 && random() < 0.1 ? 1 : at}\tdep\t_\t_\n`;
      return [forms.map(line).join(''), forms.map(line).join('')];
    },
  },
  regression: {
    size: 1379,
    rows: 'pairs, as in STS-B',
    rules: { metrics: ['pearson', 'spearman'] },
    ...TABLES,
    row({ random }, id) {
      const value = 5 * random();
      return [`${id}\t${value.toFixed(1)}`, `${id}\t${(value + normal(random)).toFixed(3)}`];
    },
  },
  'extractive-qa': {
    size: 11_873,
    rows: 'questions, as in SQuAD 2.0',
    rules: { metrics: ['token-f1', 'exact-match'] },
    extensions: ['jsonl', 'jsonl'],
    row(inventor, at) {
      const id = `q${at}`;
      const context = inventor.passage(Math.floor(at / 10));
      const text = at % 2 === 0 ? [] : [2, 3, 4].map((n) => context.split(' ', n).join(' '));
      return [
        JSON.stringify({ id, context, question: inventor.sentence(10), answers: { text } }),
        JSON.stringify({ id, prediction_text: inventor.reworded(text.at(1) ?? '') }),
      ];
    },
  },
  'multiple-choice': {
    size: 12_032,
    rows: 'questions, as in MMLU-Pro',
    rules: { metrics: ['accuracy'], options: { extract: 'answer-is' } },
    extensions: ['jsonl', 'jsonl'],
    row(inventor, id) {
      const [answer, guess] = times(2, () => pick(inventor.random, 'ABCDEFGHIJ'.split('')));
      const chosen = inventor.random() < 0.5 ? answer : guess;
      const output = `${inventor.sentence(100)} The answer is (${chosen}).`;
      return [JSON.stringify({ id, answer }), JSON.stringify({ id, output })];
    },
  },
  'short-answer': {
    size: 1319,
    rows: 'problems, as in GSM8K',
    rules: { metrics: ['numeric-match'], options: { extract: 'last-number' } },
    extensions: ['jsonl', 'jsonl'],
    row(inventor, id) {
      const answer = Math.floor(1000 * inventor.random());
      const output = `${inventor.sentence(100)} It is ${answer + Math.round(inventor.random())}.`;
      return [JSON.stringify({ id, answer }), JSON.stringify({ id, output })];
    },
  },
  'sequence-labelling': {
    size: 3453,
    rows: 'sentences, as in CoNLL-2003',
    rules: { metrics: ['entity-f1'], report: ['entity-precision', 'entity-recall'] },
    extensions: ['conll', 'conll'],
    row(inventor) {
      const gold = inventor.tags();
      const words = inventor.words(gold.length);
      const lines = (tags: string[]): string =>
        tags.map((tag, at) => `${words[at]}\t${tag}\n`).join('');
      return [lines(gold), lines(inventor.retagged(gold))];
    },
  },
  generation: {
    size: 2000,
    rows: 'segments, as in WMT',
    rules: { metrics: ['bleu', 'chrf', { id: 'rougeL', stem: true }] },
    extensions: ['txt', 'txt'],
    row(inventor) {
      const text = inventor.sentence(17);
      return [text, inventor.reworded(text)];
    },
  },
  retrieval: {
    size: 300,
    rows: 'queries of 100 results, as in SciFact',
    rules: { metrics: ['ndcg@10', 'map'] },
    extensions: ['qrels', 'trec'],
    row({ random }, id) {
      const first = Math.floor(5000 * random());
      const result = (at: number): string =>
        `q${id} Q0 d${first + at} ${at + 1} ${(100 - at - random()).toFixed(4)} run`;
      return [`q${id} 0 d${first + Math.floor(200 ** random())} 1`, times(100, result).join('\n')];
    },
  },
  'language-modelling': {
    size: 2891,
    rows: 'lines, as in WikiText-2',
    rules: { metrics: ['word-perplexity'], report: ['bits-per-byte'] },
    extensions: ['txt', 'txt'],
    row(inventor) {
      const text = inventor.sentence(83);
      return [text, text.replace(/\S+/g, () => (-0.1 - 6 * inventor.random()).toFixed(4))];
    },
  },
  'word-similarity': {
    size: 999,
    rows: 'pairs, as in SimLex',
    rules: { metrics: ['spearman'] },
    extensions: ['tsv', 'tsv'],
    row({ random, words }, id) {
      const pair = words(2).join(`${id}\t`);
      const value = 10 * random();
      return [`${pair}\t${value.toFixed(2)}`, `${pair}\t${(value + normal(random)).toFixed(3)}`];
    },
  },
  'word-analogy': {
    size: 19_544,
    rows: "questions, as in Google's set",
    rules: { metrics: ['accuracy'] },
    extensions: ['txt', 'txt'],
    row(inventor, id) {
      const words = inventor.words(4);
      const section = id % 1400 === 0 ? `: section-${id}\n` : '';
      return [section + words.join(' '), inventor.reworded(words[3])];
    },
  },
};
