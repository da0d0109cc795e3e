/** What data sets call their columns. Names are compared without case and punctuation. */
import { columnKey } from '@holdout/formats';

const words = (text: string): string[] => text.trim().split(/\s+/);

export const CLASS_NAMES = words(`
  label gold_label true_label class category sentiment polarity stance intent emotion topic`);
export const SET_NAMES = words('labels gold_labels tags categories emotions topics');
export const ANSWER_NAMES = words('answer answers answer_key correct_answer');
export const REFERENCE_NAMES = words('reference references ref tgt translation summary highlights');
const NUMBER_NAMES = words('score rating stars similarity relatedness');

/** A name of an earlier group wins: beside `answer`, `category` is only a question's subject. */
export const LABEL_NAMES = [
  words('label labels gold gold_label gold_labels true_label'),
  [...ANSWER_NAMES, 'ner_tags'],
  [...CLASS_NAMES, ...SET_NAMES, ...REFERENCE_NAMES, ...NUMBER_NAMES, 'target', 'y'],
];

export const PASSAGE_NAMES = words('context passage');
export const TOKEN_NAMES = words('tokens words');
export const CHOICE_NAMES = words('choices options endings');

/** Inputs, also with a number or a letter after them, as in `sentence1` and `text_b`. */
const INPUT_NAMES = [
  ...words(`
    text sentence sent review tweet comment post message body content document article title
    headline abstract premise hypothesis claim evidence question query prompt instruction input
    source src utterance dialogue paragraph word option choice ending ctx`),
  ...PASSAGE_NAMES,
  ...TOKEN_NAMES,
  ...CHOICE_NAMES,
];
const INPUT = new RegExp(`^(${INPUT_NAMES.join('|')})(text)?(\\d+|[a-e])?$`);

/** Columns that were written by someone, or something, that knew the label. */
const TELLING =
  /label|annot|rater|vote|judg|gold|answer|solution|explanation|rationale|reason|predict|impossible/;

export const HEADER_NAMES = [...LABEL_NAMES.flat(), ...INPUT_NAMES, 'id', 'idx', 'index'];

export const namesInput = (name: string): boolean => INPUT.test(columnKey(name));
export const namesTelling = (name: string): boolean => TELLING.test(columnKey(name));
