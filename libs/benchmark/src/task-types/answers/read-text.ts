import { InputError, type Limits, ProblemList, type Source } from '@holdout/formats';
import { normaliseAnswer } from '@holdout/metrics';
import type { GoldFiles } from '../../definition/definition.js';
import { inManifestOrder, joinInputs } from '../../examples/join-rows.js';
import { Faults } from '../../examples/table-rows.js';
import { fileByFile, type TextReader, type TextRow } from '../../examples/text-reader.js';
import { cleanId } from '../rows/ids.js';
import { type Question, readQuestions } from './gold-questions.js';

type Field = 'question' | 'context';

const fieldOf = ({ text, passage }: Question, field: Field): string | undefined =>
  field === 'question' ? text : passage;

const fieldsIn = (questions: Question[]): Field[] =>
  (['question', 'context'] as const).filter((field) =>
    questions.some((one) => fieldOf(one, field)),
  );

/** A question and its passage. The label is the first answer, since a training set has no more. */
export const answerText: TextReader = {
  keys: ['inputs'],
  advice:
    "Give the gold file, or one named in `inputs`, SQuAD's layout or the columns `question` and `context`.",

  async read(request) {
    const { task, inputs, limits } = request;
    const files = {
      ...task.gold,
      columns: { id: task.gold.columns.id, label: task.gold.columns.label },
    };
    const gold = await readAll(files, request.gold[0], limits);
    // Inputs have no answers, and a table's reader asks for a column of them.
    const unanswered = { paths: [], ignoreLabels: [], columns: { label: 'question' } };
    const asked = inputs ? await readAll(unanswered, inputs, limits) : gold;
    // Many questions share a passage, so that alone would make them duplicates.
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
      const ragged = new Faults(file);
      const questions = await readQuestions(files, source, limits, ragged);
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

async function readAll(files: GoldFiles, source: Source, limits: Limits): Promise<Question[]> {
  const problems = new ProblemList(source.name, limits);
  const questions = await readQuestions(files, source, limits, problems);
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return questions;
}
