import { InputError, ProblemList } from '@holdout/formats';
import { normaliseAnswer } from '@holdout/metrics';
import {
  fileByFile,
  type GoldRequest,
  type TextReader,
  type TextRow,
  withGold,
} from '../../model/index.js';
import { inManifestOrder, joinInputs } from '../../readers/examples/join-rows.js';
import { FaultyRows } from '../../readers/examples/table-rows.js';
import { cleanId } from '../../readers/ids.js';
import { throwProblems } from '../../readers/refuse.js';
import { type Question, readQuestions } from './gold-questions.js';

type Field = 'question' | 'context';

const fieldOf = ({ text, passage }: Question, field: Field): string | undefined =>
  field === 'question' ? text : passage;

const fieldsIn = (questions: Question[]): Field[] =>
  (['question', 'context'] as const).filter((field) =>
    questions.some((one) => fieldOf(one, field)),
  );

/** An example is a question and its passage. Its label is the first answer, as in training sets. */
export const answerText: TextReader = {
  keys: ['inputs'],
  advice:
    "Give the gold file, or one named in `inputs`, SQuAD's layout or the columns `question` and `context`.",

  async read(request) {
    const { inputs } = request;
    const { id, label } = request.task.gold.columns;
    const unclustered = withGold(request, { columns: { id, label } });
    const gold = await readAll(unclustered);
    // The table reader needs a column of answers. Inputs have none, so point it at the questions.
    const unanswered = withGold(request, { columns: { label: 'question' }, header: undefined });
    const asked = inputs ? await readAll({ ...unanswered, source: inputs }) : gold;
    // Without the questions there is no text to audit: many share a passage, and would seem duplicates.
    const fieldNames = fieldsIn(asked).includes('question') ? fieldsIn(asked) : [];
    const rowOf = (question: Question): TextRow => ({
      ...(question.id !== undefined && { id: cleanId(question.id) }),
      fields: fieldNames.map((field) => fieldOf(question, field) ?? ''),
      ...(question.answers && { label: normaliseAnswer(question.answers.at(0) ?? '') }),
    });

    const labelled = inManifestOrder(gold.map(rowOf), request);
    const test = inputs
      ? joinInputs(asked.map(rowOf), inputs.name, request, gold[0].id !== undefined).map(
          ({ fields }, row) => ({ fields, label: labelled[row].label }),
        )
      : labelled;

    const readSplit = fileByFile(async (source, visit, warnings) => {
      const file = source.name;
      const ragged = new FaultyRows(file);
      const questions = await readQuestions({ ...unclustered, source }, ragged);
      const lacking = fieldNames.find((field) => !fieldsIn(questions).includes(field));
      if (lacking) {
        const message = `The test set has a \`${lacking}\` for each example, but this file has none. Add it.`;
        throw new InputError({ code: 'missing-column', file, message });
      }
      for (const question of questions) visit(rowOf(question));
      warnings.push(...ragged.skipped());
    });
    return { fieldNames, labelKind: 'other', test, readSplit };
  },
};

async function readAll(request: GoldRequest): Promise<Question[]> {
  const problems = new ProblemList(request.source.name, request.limits);
  const questions = await readQuestions(request, problems);
  throwProblems(problems);
  return questions;
}
