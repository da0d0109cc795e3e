import { InputError, type Problem, ProblemList } from '@holdout/formats';
import {
  fileByFile,
  type GoldRequest,
  type TextReader,
  type TextRow,
  withGold,
} from '../../model/index.js';
import { FaultyRows } from '../../readers/examples/table-rows.js';
import { cleanId } from '../../readers/ids.js';
import { openSentenceGold } from './read-gold.js';
import { readTags } from './tags.js';

/** A sentence's tokens, joined by spaces, and its tags likewise. */
export const sentenceText: TextReader = {
  keys: [],
  advice: 'Use a gold file that has the tokens beside their tags.',

  async read(request) {
    const test = await readRows(request, []);
    const readSplit = fileByFile(async (source, visit, warnings) => {
      const rows = await readRows({ ...request, source }, warnings);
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

async function readRows(request: GoldRequest, warnings: Problem[]): Promise<TextRow[]> {
  const { task, source, limits } = request;
  const file = source.name;
  const { id, label } = task.gold.columns;
  const ragged = new FaultyRows(file);
  const opened = await openSentenceGold(withGold(request, { columns: { id, label } }), ragged);
  const rules = { ...task, labelAliases: opened.labelAliases };
  const problems = new ProblemList(file, limits);
  const tags = readTags(opened.sentences, rules, problems, 'gold');

  const unknown = new FaultyRows(file);
  const rows = opened.sentences.map((sentence, at): TextRow => {
    // `readTags` reports a wrong spelling only once, so read each sentence alone to find them all.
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
