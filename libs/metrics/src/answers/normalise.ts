import { splitWords } from '../whitespace.js';

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
/** Python's `\b` knows every letter and number, and JavaScript's only those of ASCII. */
const ARTICLE = /(?<![\p{L}\p{N}])(?:a|an|the)(?![\p{L}\p{N}])/gu;

export const answerWords = (text: string): string[] =>
  splitWords(text.toLowerCase().replace(ASCII_PUNCTUATION, '').replace(ARTICLE, ' '));

/** An answer as SQuAD compares it: in lower case, without ASCII punctuation or English articles. */
export const normaliseAnswer = (text: string): string => answerWords(text).join(' ');
