import { counted, type Problem, type ProblemList } from '@holdout/formats';
import type { PredictionRequest, TaskManifest } from '../../model/index.js';
import { IdMatcher } from '../../readers/tables/id-matcher.js';
import { recogniseSize } from '../../readers/tables/wrong-file.js';
import { addProblem, type Sentence, type SentenceInputs } from './sentence.js';

/** Each sentence's place in the test set. If one cannot be scored there, `problems` says why. */
export function alignSentences(
  sentences: Sentence[],
  request: PredictionRequest,
  problems: ProblemList,
): number[] {
  const { task } = request;
  const { lengths } = task.inputs as SentenceInputs;
  // Files of columns or of tag lines cannot hold an empty sentence, so they may leave those out.
  const all = [...lengths.keys()];
  const due = sentences.length === task.size ? all : all.filter((place) => lengths[place] > 0);
  const wrongFile = sentences.length !== due.length && recogniseSize(sentences.length, request);
  if (wrongFile) {
    problems.addForFile(wrongFile.code, wrongFile.message);
    return [];
  }

  const hasIds = sentences[0].id !== undefined;
  if (!hasIds && sentences.length !== due.length) {
    const parting = sentences.find(({ tags }, at) => tags.length !== lengths[due[at]]);
    const where = parting
      ? `They part at sentence ${counted(parting.number)}`
      : 'The last are missing';
    const message =
      `This file has ${counted(sentences.length, 'sentence')}, but ${task.name} has ${counted(task.size)}. ` +
      `${where}. Write every sentence, in order; in columns, with one empty line after each.`;
    problems.addForFile('wrong-row-count', message, parting?.line);
    return [];
  }

  const join = new IdMatcher(task);
  const places = hasIds ? sentences.map(({ id = '', line }) => join.place(id, line)) : due;
  if (hasIds) join.report(problems, sentences.length);
  sentences.forEach((sentence, at) => {
    const [given, length] = [sentence.tags.length, lengths[places[at]]];
    if (places[at] < 0 || given === length) return;
    const message =
      `It has ${counted(given, 'tag')}, but the test set has ${counted(length, 'token')} there. ` +
      'Write one tag for each token, in the order of the test set, and cut no long sentence short.';
    addProblem(problems, 'misaligned', sentence, message);
  });
  return places;
}

/**
 * Compares a file's tokens with the test set's. Rewritten tokens get only a warning. Tokens that
 * belong to another displaced sentence are a problem: sentences of equal length were swapped.
 */
export function checkTokens(
  sentences: Sentence[],
  places: number[],
  task: TaskManifest,
  problems: ProblemList,
): Problem[] {
  const { checksums } = task.inputs as SentenceInputs;
  if (!checksums) return [];
  const differing = sentences
    .flatMap((sentence, at) => {
      if (!sentence.tokens) return [];
      return { sentence, place: places[at], checksum: sentence.tokens.checksum };
    })
    .filter(({ place, checksum }) => checksum !== checksums[place]);
  const vacated = new Map(differing.map(({ place }) => [checksums[place], place]));
  for (const { sentence, checksum } of differing) {
    const home = vacated.get(checksum);
    if (home === undefined) continue;
    const message = `Its tokens are those of the test set's sentence ${counted(home + 1)}. Keep the test set's order and ids.`;
    addProblem(problems, 'misaligned', sentence, message);
  }
  if (differing.length === 0) return [];
  const { line, number } = differing[0].sentence;
  const message =
    `The tokens differ from the test set's in ${counted(differing.length, 'sentence')}, first in number ` +
    `${counted(number)}. Tags were matched by position. Check that the tokens were only rewritten.`;
  return [{ code: 'tokens-differ', file: problems.file, ...(line && { line }), message }];
}
