import { counted, type Problem } from '@holdout/formats';
import type { TaskRules } from '../../model/index.js';
import { scoresSpeech } from './transcripts.js';

const SEVERAL_SENTENCES = /^(?!.*\n).*?(?:[.!?] \p{L}|<n>|\\n)/u;
const LONE_OTHER_SPACE = /\S[^\S \ufeff]\S/;
const ALTERNATIVES = /\{[^{}/]*\/[^{}]*\}/;

const IF_EMPTY = {
  prediction: 'are empty, and match nothing.',
  reference:
    'are empty. Each counts as a reference with no words: remove an empty line that is no segment.',
};

/** Warns of texts that are cut into segments or sentences wrongly. It quotes nothing, since they may be gold. */
export function warnOfSegments(
  task: TaskRules,
  noun: 'prediction' | 'reference',
  file: string,
  texts: string[],
): Problem[] {
  const warnings: Problem[] = [];
  const warn = (code: string, count: number, what: string): void => {
    const message = `${counted(count)} of ${counted(texts.length, noun)} ${what}`;
    warnings.push({ code, file, message });
  };
  const countOf = (holds: (text: string) => boolean): number =>
    texts.reduce((sum, text) => sum + Number(holds(text)), 0);

  const empty = countOf((text) => text === '');
  if (empty > 0) warn('empty-segments', empty, IF_EMPTY[noun]);

  if (noun === 'reference' && scoresSpeech(task)) {
    const open = countOf((text) => ALTERNATIVES.test(text));
    const what =
      "have sclite's alternatives in braces. All of that counts as words, unlike in sclite: keep one alternative.";
    if (open > 0) warn('alternatives-as-words', open, what);
  }

  if (task.metrics.some(({ id }) => id === 'wer')) {
    const joined = countOf((text) => LONE_OTHER_SPACE.test(text));
    const what =
      'have a tab, a line end or a special space between two words, which WER then takes for one, as jiwer does. Write a plain space.';
    if (joined > 0) warn('joined-words', joined, what);
  }

  if (!task.metrics.some(({ id }) => id === 'rougeLsum')) return warnings;
  const unbroken = countOf((text) => SEVERAL_SENTENCES.test(text));
  if (unbroken >= texts.length / 2) {
    const what =
      'have several sentences on one line, and rougeLsum splits sentences only at line feeds. ' +
      'Put one between sentences, in JSON or a quoted cell.';
    warn('no-sentence-breaks', unbroken, what);
  }
  return warnings;
}
