import { quote } from '@holdout/formats';
import { firstAnswers, Refusal, type Answers, type Field } from '@holdout/rules';
import { CliError } from '../terminal/output.js';

/** The values of `--field NAME=ANSWER`, by name. */
export function typedAnswers(pairs: string[] = []): Answers {
  const typed = new Map<string, string>();
  for (const pair of pairs) {
    const [name, ...rest] = pair.split('=');
    if (typed.has(name))
      throw new CliError('invalid-fields', `Give --field ${quote(name)} only once.`);
    typed.set(name, rest.join('='));
  }
  return Object.fromEntries(typed);
}

/** The parts of an upload that answer the fields. What the server would refuse is refused before it. */
export function answerParts(
  fields: Field[] = [],
  { field, baseline }: { field?: string[]; baseline?: boolean },
): Record<string, string> {
  try {
    const answers = firstAnswers(fields, typedAnswers(field), { isBaseline: baseline });
    return Object.fromEntries(
      Object.entries(answers).map(([name, text]) => [`field.${name}`, text]),
    );
  } catch (error) {
    throw error instanceof Refusal ? new CliError(error.code, error.message) : error;
  }
}
