import { spaceCharacters } from '../scripts.js';
import { splitWords } from '../whitespace.js';

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
const PUNCTUATION = /[!-/:-@[-`{-~\p{P}]/gu;

type Step = (text: string) => string;

/** Python's `\b` knows every letter and number, and JavaScript's only those of ASCII. */
function withoutWords(words: string): Step {
  const choices = words.replaceAll(' ', '|');
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices})(?![\\p{L}\\p{N}])`, 'gu');
  return (text) => text.replace(pattern, ' ');
}

/** What MLQA's script does for each of its languages. `any` is ours, for all the others. */
const BY_LANGUAGE = {
  en: withoutWords('a an the'),
  es: withoutWords('un una unos unas el la los las'),
  de: withoutWords('ein eine einen einem eines einer der die das den dem des'),
  vi: withoutWords('của là cái chiếc những'),
  // The article is written as part of its noun, and the script removes these letters anywhere.
  ar: (text) => text.replaceAll('ال', ' '),
  hi: (text) => text,
  zh: (text) => text.replace(/[\u4e00-\u9fa5]/g, ' $& '),
  any: (text) => spaceCharacters(text.normalize('NFC').replaceAll('\u200b', ' ')),
} satisfies Record<string, Step>;

export type AnswerLanguage = keyof typeof BY_LANGUAGE;
export const ANSWER_LANGUAGES = Object.keys(BY_LANGUAGE) as AnswerLanguage[];

/** The words that are compared: by MLQA's rules for a language, and by SQuAD's without one. */
export function answerWords(text: string, language?: AnswerLanguage): string[] {
  const bare = text.toLowerCase().replace(language ? PUNCTUATION : ASCII_PUNCTUATION, '');
  return splitWords(BY_LANGUAGE[language ?? 'en'](bare));
}

/** An answer as SQuAD compares it: in lower case, without ASCII punctuation or English articles. */
export const normaliseAnswer = (text: string): string => answerWords(text).join(' ');
