/** The files of a run in question answering, as Hugging Face's run_qa.py and BERT's script name them. */
import type { Problem } from '@holdout/formats';
import {
  type FileGroups,
  type FileNaming,
  groupBy,
  type SubmittedFile,
} from '../../model/index.js';
import { DATA_EXTENSION, PREDICTION_WORD, wordsOf } from '../../readers/file-names.js';

export type CompanionKind = 'odds' | 'threshold';

/** Thresholds are tried first, since `null_odds_threshold` matches both patterns. */
const COMPANIONS: [CompanionKind, RegExp][] = [
  [
    'threshold',
    /(^|(?<![a-z])(null|na|no.?answer)(.(odds|probs?|score.diff))?.)thresh(old)?(?![a-z\d])/,
  ],
  ['odds', /(?<![a-z])(null.?odds|(na|no.?answer).(odds|probs?))(?![a-z])/],
];

const SPLIT_WORD = /^(eval|predict|dev|test|validation)$/;

export const answerFiles: FileNaming = {
  usualNames: /^((eval|predict|test)_)?predictions\.json$/i,
  isCompanion: ({ base, extension }) =>
    (extension === '' || DATA_EXTENSION.test(extension)) && companionKind(base) !== undefined,
  group: attachCompanions,
};

export function companionKind(path: string): CompanionKind | undefined {
  const base = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  return COMPANIONS.find(([, pattern]) => pattern.test(base))?.[0];
}

/** One call of run_qa.py writes `eval_predictions.json` and `predict_predictions.json`. Maps the first to the second. */
function otherSplits(answers: SubmittedFile[]): Map<SubmittedFile, SubmittedFile> {
  const pairs = groupBy(answers, folderOf).flatMap((files) => {
    const dev = files.find(({ stem }) => stem === 'eval_predictions');
    const test = files.find(({ stem }) => /^(predict|test)_predictions$/.test(stem));
    return dev && test ? [[dev, test] as const] : [];
  });
  return new Map(pairs);
}

/** Gives each file of answers the odds and the threshold that go with it. */
function attachCompanions(answers: SubmittedFile[], companions: SubmittedFile[]): FileGroups {
  const attached = new Map(answers.map((file) => [file, [] as SubmittedFile[]]));
  const problems: Problem[] = [];
  for (const companion of companions) {
    const isThreshold = companionKind(companion.base) === 'threshold';
    const owners = answers.filter((file) => goesWith(companion, file, isThreshold));
    for (const owner of owners) attached.get(owner)?.push(companion);
    // Ignoring a threshold would change the score silently, so one without answers is a problem.
    if (isThreshold ? owners.length === 0 : owners.length - otherSplits(owners).size > 1) {
      const message =
        `This file goes with ${isThreshold ? 'no' : 'more than one'} file of answers. Put it in ` +
        'the folder of its answers, or start its name with theirs.';
      problems.push({ code: 'ambiguous-companion', file: companion.name, message });
    }
  }
  return { attached, otherSplits: otherSplits(answers), problems };
}

/** By default a companion goes with the answers beside it, and a threshold with those below it too. */
function goesWith(companion: SubmittedFile, file: SubmittedFile, reachesDown: boolean): boolean {
  const [own, theirs] = [folderOf(companion), folderOf(file)];
  if (reachesDown ? !theirs.startsWith(own) : theirs !== own) return false;
  const words = wordsOf(file.stem.toLowerCase());
  const pathWords = [...words, ...wordsOf(file.folders.join('/').toLowerCase())];
  const namesSplit = words.some((word) => SPLIT_WORD.test(word));
  const rest = COMPANIONS.reduce(
    (name, [, pattern]) => name.replace(pattern, ' '),
    companion.stem.toLowerCase(),
  );
  return wordsOf(rest).every((word) =>
    SPLIT_WORD.test(word)
      ? !namesSplit || words.includes(word)
      : pathWords.includes(word) || PREDICTION_WORD.test(word),
  );
}

const folderOf = ({ copy, folders }: SubmittedFile): string => [copy, ...folders, ''].join('/');
