import { quote } from '@holdout/formats';
import { choiceKey, type Field } from '@holdout/rules';
import type { Report, WrittenDefinition } from '../model/index.js';

const MOST_FIELDS = 20;
const MOST_CHOICES = 100;
const YES_AND_NO = ['yes', 'no'];

const titleOf = (field: { name: string; title?: string; question?: string }): string =>
  field.title ?? field.question ?? field.name;

/** The organiser's own fields of a submission, with defaults filled in. */
export function resolveFields({ fields = [] }: WrittenDefinition, report: Report): Field[] {
  if (fields.length > MOST_FIELDS)
    report(['fields'], 'bad-value', `List ${MOST_FIELDS} fields at most.`);
  return fields.map((written, at) => {
    const { name, title, question, choices, required = false, onBoard = true } = written;
    const refuse = (key: string, message: string, code = 'bad-value'): void =>
      report(['fields', at, key], code, message);
    const keys = choices?.map(choiceKey) ?? [];
    const isYesNo = ['no,yes', 'false,true'].includes(keys.toSorted().join());
    const type = written.type ?? (isYesNo ? 'yes-no' : choices ? 'choice' : 'text');

    // Answers are the keys of plain objects, in the API and in its clients.
    if (name in Object.prototype) refuse('name', 'This name is reserved. Choose another.');
    if (title && question) refuse('question', 'This is another word for `title`. Keep one.');
    if (fields.slice(0, at).some((one) => titleOf(one) === titleOf(written) && one.name !== name))
      refuse('title', 'An earlier field has this title. Give each its own.', 'repeated-name');
    if (type !== 'choice') {
      if (choices && !(isYesNo && type === 'yes-no'))
        refuse(
          'choices',
          `A ${type} field has no choices. Remove them, or write \`type: choice\`.`,
        );
    } else if (keys.length === 0 || keys.length > MOST_CHOICES) {
      const message = `List from 1 to ${MOST_CHOICES} choices, such as [open, closed].`;
      refuse('choices', message, choices ? 'bad-value' : 'missing-key');
    } else {
      const repeated = choices?.find((_, place) => keys.indexOf(keys[place]) < place);
      if (repeated) refuse('choices', `${quote(repeated)} is there twice. Remove one.`);
    }
    return {
      ...{ name, title: titleOf(written), type },
      ...{ choices: type === 'yes-no' ? YES_AND_NO : (choices ?? []), required, onBoard },
    };
  });
}
