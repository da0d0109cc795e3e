// Real outputs of models where the reference data is present, and otherwise synthetic ones as large.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Inventor, times } from './invented.js';

export interface DataSet<Row> {
  name: string;
  gold: Row[];
  runs: Row[][];
}

const ROOT = process.env.HOLDOUT_REFERENCE_DATA ?? '../shared/reference';
const isPresent = existsSync(ROOT);

function read(path: string): string {
  const bytes = readFileSync(join(ROOT, path));
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().replace(/\n+$/, '');
}

/** The first file is the gold. */
function realTexts(name: string, prefix: string, files: string[]): DataSet<string> {
  const [gold, ...runs] = files.map((file) =>
    read(prefix + file)
      .split('\n')
      .map((line) =>
        file.endsWith('.jsonl') ? (JSON.parse(line) as { summary: string }).summary : line,
      ),
  );
  return { name, gold, runs };
}

function inventedTexts(
  shape: Record<'segments' | 'sentences' | 'words' | 'runs', number>,
): DataSet<string> {
  const inventor = new Inventor('texts');
  const gold = times(shape.segments, () =>
    times(shape.sentences, () => inventor.sentence(shape.words)).join('\n'),
  );
  const runs = times(shape.runs, () => gold.map((text) => inventor.reworded(text)));
  return { name: `synthetic text of ${shape.sentences * shape.words} words a row`, gold, runs };
}

/** Four systems and a second translator stand for the five seeds. */
export function translations(): DataSet<string> {
  if (!isPresent) return inventedTexts({ segments: 2000, sentences: 1, words: 17, runs: 5 });
  const systems = ['LT22', 'Lan-Bridge', 'Online-B', 'Online-W'].map((name) => `hyp.${name}.en`);
  const files = ['ref.A.en', 'ref.B.en', ...systems];
  return realTexts('WMT22 de-en', 'translation/wmt22/generaltest2022.de-en.', files);
}

export function headlines(): DataSet<string> {
  if (!isPresent) return inventedTexts({ segments: 2000, sentences: 1, words: 8, runs: 2 });
  const files = ['ref.eng', 'sys1.eng', 'sys2.eng'];
  return realTexts('real headlines', 'summarization/headlines/sum.', files);
}

export function summaries(): DataSet<string> {
  if (!isPresent) return inventedTexts({ segments: 100, sentences: 4, words: 14, runs: 3 });
  const names = ['references', 'bart_out', 't5_out_11B', 'ptr_generator_out_pointer_gen_cov'];
  const files = names.map((name) => `${name}.jsonl`);
  return realTexts('CNN/Daily Mail', 'summarization/cnndm/', files);
}

export function taggedSentences(): DataSet<string[]> {
  if (!isPresent) {
    const inventor = new Inventor('tags');
    const gold = times(3453, () => inventor.tags());
    return { name: 'synthetic tags', gold, runs: [gold.map((tags) => inventor.retagged(tags))] };
  }
  const sentences = read('ner/conll2003/elmo-lstm-crf.iob2.conll.gz').split('\n\n');
  const [gold, run] = [1, 2].map((column) =>
    sentences.map((lines) => lines.split('\n').map((line) => line.split(' ')[column])),
  );
  return { name: 'CoNLL-2003', gold, runs: [run] };
}
