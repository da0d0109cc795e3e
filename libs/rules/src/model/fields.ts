import { quote, quoteSome } from '@holdout/formats';
import { patched, type Declared, type Patch } from './declared.js';
import { Refusal, type Notice } from './outcome.js';

export const FIELD_TYPES = ['text', 'choice', 'yes-no'] as const;

/** A question that the organiser asks of each submission. */
export interface Field {
  name: string;
  title: string;
  type: (typeof FIELD_TYPES)[number];
  /** Empty for text. */
  choices: string[];
  required: boolean;
  /** Otherwise only the team and the organisers see the answers. */
  onBoard: boolean;
}

/** By the field's name. An entry keeps its answers whatever becomes of the fields. */
export type Answers = Record<string, string>;

const LONGEST_ANSWER = 200;
const ONE_LINE = /^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]*$/u;
const YES_OR_NO = new Map([
  ['true', 'yes'],
  ['false', 'no'],
  ['y', 'yes'],
  ['n', 'no'],
]);

/** Choices that are equal in this form are the same one. */
export const choiceKey = (text: string): string => text.trim().normalize('NFC').toLowerCase();

/** The answer as it is stored, or undefined if the field does not take it. */
export function answerTo({ type, choices }: Field, typed: string): string | undefined {
  if (type === 'text') {
    const text = typed.trim();
    return text.length <= LONGEST_ANSWER && ONE_LINE.test(text) ? text : undefined;
  }
  const key = choiceKey(typed);
  const meant = (type === 'yes-no' && YES_OR_NO.get(key)) || key;
  return choices.find((choice) => choiceKey(choice) === meant);
}

/** What a field takes, in words. */
export function expectedOf({ type, choices }: Field): string {
  if (type === 'text') return `one line of up to ${LONGEST_ANSWER} characters`;
  return type === 'yes-no' ? 'yes or no' : `one of ${quoteSome(choices, choices.length)}`;
}

/**
 * `answers` with what was typed, where null or an empty text is no answer. It refuses with all the
 * faults at once. Each of the `needed` fields must have an answer afterwards.
 */
export function withAnswers(
  fields: Field[],
  answers: Answers,
  typed: Patch<Answers>,
  needed: Field[],
): Answers {
  const problems: Notice[] = [];
  const faults: { name: string; message: string }[] = [];
  const patch: Patch<Answers> = {};
  for (const [name, text] of Object.entries(typed)) {
    const field = fields.find((one) => one.name === name);
    if (!text?.trim() && (field || Object.hasOwn(answers, name))) patch[name] = null;
    else if (!field) {
      const problem = unknownField(fields, name);
      problems.push(problem);
      faults.push({ name: '', message: problem.message });
    } else if (!(patch[name] = answerTo(field, text ?? ''))) {
      const message = `The field ${quote(name)} does not take ${quote(text ?? '')}. Give ${expectedOf(field)}.`;
      problems.push({ code: 'bad-answer', message });
      faults.push({ name: `field.${name}`, message: `must be ${expectedOf(field)}` });
    }
  }
  const result = patched(answers, patch);
  for (const field of needed.filter(({ name }) => !Object.hasOwn(result, name))) {
    problems.push(missingField(field));
    faults.push({ name: `field.${field.name}`, message: 'is required' });
  }
  if (problems.length === 0) return result;
  const message = problems.map((problem) => problem.message).join(' ');
  throw new Refusal('invalid-fields', message, { problems, fields: faults });
}

/** The answers of a new submission. A check of files or a baseline may leave out required ones. */
export function firstAnswers(
  fields: Field[],
  typed: Answers,
  { dryRun, isBaseline }: { dryRun?: boolean; isBaseline?: boolean },
): Answers {
  const needed = dryRun || isBaseline ? [] : fields.filter(({ required }) => required);
  return withAnswers(fields, {}, typed, needed);
}

function unknownField(fields: Field[], name: string): Notice {
  const names = fields.map((field) => field.name);
  const fix = names.length > 0 ? `Its fields are ${quoteSome(names, 20)}.` : 'Leave it out.';
  return { code: 'unknown-field', message: `This benchmark has no field ${quote(name)}. ${fix}` };
}

function missingField(field: Field): Notice {
  const { name, title } = field;
  const message =
    `The field ${quote(name)}${title === name ? '' : ` (${title})`} is required. Give ${expectedOf(field)} ` +
    `(in a terminal: --field ${name}=…, after updating holdout if it lacks that flag, or field.${name} in an upload).`;
  return { code: 'missing-field', message };
}

/**
 * What an entry says that places or marks it on a board: all that it declares but its links, and its
 * choices. It holds no free text, so the audit log may keep it.
 */
export function claimsOf(
  fields: Field[],
  { declared, answers }: { declared: Declared; answers: Answers },
): Record<string, string | number | boolean> {
  const chosen = fields.filter(({ name, choices }) => choices.includes(answers[name]));
  const claims = [
    ...Object.entries(patched(declared, { paperUrl: null, codeUrl: null })),
    ...chosen.map(({ name }) => [`field.${name}`, answers[name]]),
  ] as [string, string | number | boolean][];
  return Object.fromEntries(claims.sort(([a], [b]) => (a < b ? -1 : 1)));
}
