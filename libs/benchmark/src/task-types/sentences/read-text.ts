import { InputError, type Limits, type Problem, ProblemList, type Source } from '@holdout/formats';
import type { TaskDefinition } from '../../definition/definition.js';
import { Faults } from '../../examples/table-rows.js';
import { fileByFile, type TextReader, type TextRow } from '../../examples/text-reader.js';
import { cleanId } from '../rows/ids.js';
import { openSentenceGold } from './read-gold.js';
import { readTags } from './tags.js';

/** A sentence's tokens, joined by spaces, and its tags likewise. */
export const sentenceText: TextReader = {
  keys: [],
  advice: 'Use a gold file that has the tokens beside their tags.',

  async read({ task, gold, limits }) {
    const test = await readRows(task, gold[0], limits, []);
    const readSplit = fileByFile(async (source, visit, warnings) => {
      const rows = await readRows(task, source, limits, warnings);
      if (!hasTokens(rows)) {
        const message = 'This file has tags but no tokens. Use one that has both.';
        throw new InputError({ code: 'missing-column', file: source.name, message });
      }
      for (const row of rows) visit(row);
    });
    return { fieldNames: hasTokens(test) ? ['tokens'] : [], labelKind: 'other', test, readSplit };
  },
};

const hasTokens = (rows: TextRow[]): boolean => rows.some(({ fields }) => fields.length > 0);

async function readRows(
  task: TaskDefinition,
  source: Source,
  limits: Limits,
  warnings: Problem[],
): Promise<TextRow[]> {
  const file = source.name;
  const { id, label } = task.gold.columns;
  const ragged = new Faults(file);
  const unclustered = { ...task, gold: { ...task.gold, columns: { id, label } } };
  const opened = await openSentenceGold(unclustered, source, limits, ragged);
  const rules = { ...task, labelAliases: opened.labelAliases };
  const problems = new ProblemList(file, limits);
  const tags = readTags(opened.sentences, rules, problems, 'gold');

  const unknown = new Faults(file);
  const rows = opened.sentences.map((sentence, at): TextRow => {
    // A wrong spelling is reported once, so its sentences are found by reading each alone.
    const own = problems.isEmpty ? problems : new ProblemList(file, limits);
    if (own !== problems) readTags([sentence], rules, own, 'gold');
    if (!own.isEmpty) unknown.note(sentence.line);
    return {
      ...(sentence.id !== undefined && { id: cleanId(sentence.id) }),
      fields: sentence.tokens ? [sentence.tokens.text] : [],
      ...(own.isEmpty && { label: tags[at].join(' ') }),
    };
  });
  warnings.push(...opened.warnings, ...ragged.skipped(), ...unknown.unknownLabels());
  return rows;
}
