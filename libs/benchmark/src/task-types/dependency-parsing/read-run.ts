import { type ConlluSentence, counted, ProblemList } from '@holdout/formats';
import type { CheckedRun, PredictionRequest } from '../../model/index.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { refuse, throwProblems } from '../../readers/refuse.js';
import { recogniseSize } from '../../readers/tables/wrong-file.js';
import {
  checksumOf,
  isUnfilled,
  openTreebank,
  type ParseInputs,
  type Parses,
  readParses,
  scoredColumns,
} from './treebank.js';

const KEEP_TOKENS =
  "Give the parser the test set's own sentences and words, in order, and turn its tokeniser off.";

export async function readTreebankRun(request: PredictionRequest): Promise<CheckedRun<Parses>> {
  const { task, source, limits } = request;
  const file = source.name;
  const problems = new ProblemList(file, limits);
  const sentences = await openTreebank(source, limits, problems);
  checkWords(sentences, request, problems);
  throwProblems(problems);

  const scored = scoredColumns(task);
  const blank = scored.filter((column) => isUnfilled(sentences, column));
  if (blank.includes('head') || blank.length === scored.length) {
    const column = blank.includes('head') ? 'HEAD' : 'UPOS';
    const message = `Every word has _ as its ${column}, so this looks like the system's input. Send its output.`;
    refuse({ file }, 'unparsed', message);
  }
  const predictions = readParses(sentences, task, problems);
  throwProblems(problems);

  const warnings = blank.map((column) => ({
    code: 'unfilled-column',
    file,
    message: `Every word has _ as its ${column.toUpperCase()}, so each is wrong in ${column === 'upos' ? 'upos' : 'las'}. Fill in column ${column === 'upos' ? 4 : 8}.`,
  }));
  return { predictions, fingerprint: fingerprintOf([JSON.stringify(predictions)]), warnings };
}

/** Sentences are joined by position, so each must have the words of the test set's. */
function checkWords(
  sentences: ConlluSentence[],
  request: PredictionRequest,
  problems: ProblemList,
): void {
  const { task } = request;
  const { lengths, checksums } = task.inputs as ParseInputs;
  const faults = sentences.slice(0, task.size).flatMap((sentence, row) => {
    const { line, words } = sentence;
    const checksum = checksumOf(sentence);
    const isSame = checksum === null || checksums[row] === null || checksum === checksums[row];
    return isSame && words.length === lengths[row] ? [] : { row, line, checksum, words };
  });

  if (sentences.length !== task.size) {
    const first = faults.at(0);
    const where = first ? `They part at sentence ${counted(first.row + 1)}. ` : '';
    const { code, message } = recogniseSize(sentences.length, request) ?? {
      code: 'wrong-row-count',
      message: `This file has ${counted(sentences.length, 'sentence')}, but ${task.name} has ${counted(task.size)}. ${where}${KEEP_TOKENS}`,
    };
    return problems.addForFile(code, message, first?.line);
  }
  for (const { row, line, checksum, words } of faults) {
    problems.addForRow('misaligned', line, () => {
      const home = checksum === null ? -1 : checksums.indexOf(checksum);
      const fault =
        home >= 0
          ? `has the words of the test set's sentence ${counted(home + 1)}`
          : words.length === lengths[row]
            ? "has other words than the test set's"
            : `has ${counted(words.length, 'word')}, but the test set's has ${counted(lengths[row])}`;
      return `Sentence ${counted(row + 1)} ${fault}. ${KEEP_TOKENS}`;
    });
  }
}
