import type { ProblemList } from '../problems/problem-list.js';
import { counted } from '../problems/wording.js';

/** The columns of a word's line that describe its place in the basic tree. */
export interface ConlluWord {
  form: string;
  upos: string;
  head: string;
  deprel: string;
  line: number;
}

export interface ConlluSentence {
  /** The line of its first word. */
  line: number;
  /** Each `# key = value` above it. A comment with no `=`, such as `# newdoc`, has an empty value. */
  comments: [key: string, value: string][];
  /** Without the ranges of multiword tokens (`1-2`) and without empty nodes (`3.1`). */
  words: ConlluWord[];
}

const COLUMNS = 10;
const NOT_A_WORD = /^\d+[-.]\d+$/;

/** Reads CoNLL-U, or CoNLL-X, which has the same columns. No message quotes a line. */
export function readConllu(lines: string[], problems: ProblemList): ConlluSentence[] {
  const sentences: ConlluSentence[] = [];
  let [comments, words]: [ConlluSentence['comments'], ConlluWord[]] = [[], []];
  let isBroken = false;
  const endSentence = (): void => {
    if (words.length > 0) {
      sentences.push({ line: words[0].line, comments, words });
      [comments, words] = [[], []];
    }
    isBroken = false;
  };

  lines.forEach((text, at) => {
    const line = at + 1;
    if (text.trim() === '') return endSentence();
    if (text.startsWith('#')) {
      const [key, ...value] = text.slice(1).split('=');
      if (words.length === 0) comments.push([key.trim(), value.join('=').trim()]);
      return;
    }
    // One fault puts the rest of its sentence out of step.
    if (isBroken) return;
    const cells = text.split('\t').map((cell) => cell.trim());
    while (cells.length > COLUMNS && cells.at(-1) === '') cells.pop();
    const [id, form, , upos, , , head, deprel] = cells;
    if (cells.length !== COLUMNS) {
      const message = `This line has ${counted(cells.length, 'column')}, but CoNLL-U has ${COLUMNS}. Part them with tabs, and write _ in those that you do not use.`;
      problems.addForRow('ragged-row', line, message);
      isBroken = true;
    } else if (id === String(words.length + 1)) {
      words.push({ form, upos, head, deprel, line });
    } else if (!NOT_A_WORD.test(id)) {
      const message = `This word's ID must be ${words.length + 1}. Number each sentence's words from 1, and put an empty line after it.`;
      problems.addForRow('bad-word-id', line, message);
      isBroken = true;
    }
  });
  endSentence();
  return sentences;
}
