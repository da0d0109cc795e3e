import { InputError, type Limits, readLines, type Source } from '@holdout/formats';
import { splitWords } from '@holdout/metrics';
import type { TaskDefinition } from '../../definition/definition.js';
import type { ImportedGold } from '../task-type.js';
import { warnOfSkipped } from './skipped-lines.js';
import { foldOf } from './vocabulary.js';

/** a is to b as c is to what? */
export type Question = [a: string, b: string, c: string];

/**
 * Folded, in the file's order. The questions are as secret as the answers, because the usual sets
 * use each question's c and answer as the a and b of others.
 */
export interface Analogies {
  questions: Question[];
  answers: string[];
  sections: string[];
  /** Each question's place in `sections`. */
  sectionOf: number[];
}

/** The name of the section that a line opens, if it does. */
export const sectionName = (line: string): string | undefined =>
  /^\s*:[ \t](.*)/s.exec(line)?.[1].trim();

/** word2vec's `questions-words.txt`: a line `: name` opens a section, and the others have four words. */
export async function readAnalogies(
  task: TaskDefinition,
  source: Source,
  limits: Limits,
): Promise<ImportedGold<Analogies>> {
  const file = source.name;
  const fold = foldOf(task);
  const gold: Analogies = { questions: [], answers: [], sections: [], sectionOf: [] };
  const sections = new Map<string, number>();
  const skipped: number[] = [];
  let section: string | undefined;
  readLines(await source.read(), file, limits).forEach((text, at) => {
    const name = sectionName(text);
    section = name ?? section;
    const words = splitWords(text).map(fold);
    if (name !== undefined || words.length === 0) return;
    if (words.length !== 4) {
      skipped.push(at + 1);
    } else if (section === undefined) {
      const message =
        'This question comes before any section. Add a line such as `: all` above it.';
      throw new InputError({ code: 'missing-section', file, line: at + 1, message });
    } else {
      if (!sections.has(section)) sections.set(section, gold.sections.push(section) - 1);
      gold.questions.push([words[0], words[1], words[2]]);
      gold.answers.push(words[3]);
      gold.sectionOf.push(sections.get(section) ?? 0);
    }
  });
  if (gold.questions.length === 0) {
    const message =
      'This file has no question. Write `: section`, and below it four words a line, parted by spaces.';
    throw new InputError({ code: 'empty-file', file, message });
  }
  const warnings = warnOfSkipped(file, skipped, 'exactly four words');
  return { size: gold.questions.length, ids: null, gold, warnings };
}
