import { InputError, readLines } from '@holdout/formats';
import { splitWords } from '@holdout/metrics';
import type { GoldRequest, ImportedGold } from '../../model/index.js';
import { readsLikeGold } from '../../readers/examples/table-rows.js';
import { sliceReader } from '../../readers/slices.js';
import { caseFolder, warnOfSkipped } from '../../readers/word-vectors.js';

/** The question "a is to b as c is to what?". */
export type Question = [a: string, b: string, c: string];

/**
 * The words are case-folded and in the file's order. The questions are as secret as the answers,
 * because the usual sets use each question's c and answer as the a and b of others.
 */
export interface Analogies {
  questions: Question[];
  answers: string[];
  sections: string[];
  /** Each question's place in `sections`. */
  sectionOf: number[];
}

export const questionKey = (words: readonly string[]): string => words.slice(0, 3).join(' ');

/** The name of the section that a line opens, if it does. */
export const sectionName = (line: string): string | undefined =>
  /^\s*:[ \t](.*)/s.exec(line)?.[1].trim();

/** word2vec's `questions-words.txt`: a line `: name` opens a section, and the others have four words. */
export async function readAnalogies(request: GoldRequest): Promise<ImportedGold<Analogies>> {
  const { task, source, limits } = request;
  const file = source.name;
  const fold = caseFolder(task);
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
  const slicesOf = sliceReader({ file, header: ['section'], width: 1 }, task.gold, {});
  const slices = slicesOf && gold.sectionOf.map((at) => slicesOf([gold.sections[at]]));
  return { size: gold.questions.length, ids: null, gold, slices, warnings };
}

/** The questions are as secret as their answers. */
export const analogyText = readsLikeGold(
  { fieldNames: ['question'], labelKind: 'other', textIsGold: true },
  async (request) => {
    const { gold, warnings } = await readAnalogies(request);
    const rows = gold.questions.map((question, row) => ({
      fields: [questionKey(question)],
      label: gold.answers[row],
    }));
    return { rows, warnings };
  },
);
