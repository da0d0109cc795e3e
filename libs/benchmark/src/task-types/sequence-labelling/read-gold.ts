import { InputError, type Problem, ProblemList, type Table } from '@holdout/formats';
import type { GoldRequest, ImportedGold } from '../../model/index.js';
import { cleanGoldClusters, clusterColumn } from '../../readers/clusters.js';
import { type Columns, columnsNamed, goldColumn, namesAmong } from '../../readers/columns.js';
import { cleanGoldIds, ID_NAMES, listedIds } from '../../readers/ids.js';
import { throwProblems } from '../../readers/refuse.js';
import { sliceReader } from '../../readers/slices.js';
import { readSentences } from './read-sentences.js';
import { addProblem, type Sentence, type SentenceInputs } from './sentence.js';
import { IGNORED, readTags, strayTags, tagRecogniser } from './tags.js';

export const TAG_NAMES = ['ner_tags', 'ner_tag', 'ner', 'tags', 'tag', 'labels', 'label'];

/** The sentences of a file laid out as the gold is, and what its class numbers stand for. */
export async function openSentenceGold(
  { task, source, limits }: GoldRequest,
  problems: ProblemList,
): Promise<{ sentences: Sentence[]; labelAliases: [string, string][]; warnings: Problem[] }> {
  const file = source.name;
  const { columns, header, layout } = task.gold;
  const warnings: Problem[] = [];
  const names = [...TAG_NAMES, 'gold', 'gold_label', 'gold_tags'];
  const tagColumn = (found: Columns): number | undefined =>
    goldColumn(found, 'label', columns.label, names);
  let isExport = false;
  const tableColumns = (table: Table): { tags: number; id: number | undefined } => {
    const tags = tagColumn(table) ?? (table.width === 1 ? 0 : refuseColumns(file));
    // Only Hugging Face's export has this column name. Other copies number the tags differently.
    isExport = columnsNamed(table, [layout?.labelName ?? '']).includes(tags);
    const idNames = columnsNamed(table, ['id']).length > 0 ? ['id'] : ID_NAMES;
    return { tags, id: goldColumn(table, 'id', columns.id, idNames) };
  };
  const declared = namesAmong(...Object.values(columns));
  const sentences = await readSentences(
    source,
    {
      limits,
      header,
      names: [...names, ...declared],
      isTag: tagRecogniser(task),
      conllColumn: (found) => tagColumn(found) ?? found.width - 1,
      tableColumns,
      clusterColumn: (found, tags) => clusterColumn(found, task.gold, tags),
      sliceReader: (found, taken) => sliceReader(found, task.gold, taken),
    },
    problems,
  );

  let { labelAliases = [] } = task;
  const hasNumbers = sentences.some(({ tags }) => tags.some((tag) => /^\d+$/.test(tag)));
  if (isExport && hasNumbers && layout?.exportedClasses && labelAliases.length === 0) {
    labelAliases = layout.exportedClasses.map((tag, at) => [String(at), tag]);
    const message =
      "The tags are class numbers, and were read in the order of Hugging Face's export of the data " +
      'set. If they follow another, declare it in `labelAliases`.';
    warnings.push({ code: 'exported-classes', file, message });
  }
  return { sentences, labelAliases, warnings };
}

/** Sentences keep the file's order, which is public, since most predictions can only be joined by it. */
export async function readSentenceGold(request: GoldRequest): Promise<ImportedGold<string[][]>> {
  const { task, source, limits } = request;
  const file = source.name;
  const { columns } = task.gold;
  const problems = new ProblemList(file, limits);
  const { sentences, labelAliases, warnings } = await openSentenceGold(request, problems);
  const warn = (code: string, message: string): unknown => warnings.push({ code, file, message });

  const gold = readTags(sentences, { ...task, labelAliases }, problems, 'gold');
  const ids = cleanGoldIds(sentences, 'Sentence', problems);
  // Many files start with a lone -DOCSTART-, which marks no documents.
  const hasClusters =
    sentences[0]?.cluster !== undefined &&
    (columns.cluster !== undefined || sentences.at(-1)?.cluster !== sentences[0].cluster);
  const clusters = hasClusters ? cleanGoldClusters(sentences, 'Sentence', problems) : undefined;
  for (const sentence of sentences) {
    // Tags that outnumber the tokens may be those of sub-words.
    if (sentence.tags.length >= (sentence.tokens?.count ?? 0)) continue;
    const message = 'There are fewer tags than tokens. Give each token one.';
    addProblem(problems, 'misaligned', sentence, message);
  }
  throwProblems(problems);

  if (gold.every((tags) => tags.every((tag) => tag === 'O' || tag === IGNORED))) {
    const message = 'There are no entities, so every score is 0. Use a file with the real tags.';
    warn('no-entities', message);
  }
  const { share, scheme } = strayTags(gold, task);
  if (share > 0) {
    const message = `Some tags form no entity in strict ${scheme}, and so count as O. Check \`scheme\`.`;
    warn('stray-tags', message);
  }
  const inputs: SentenceInputs = { lengths: gold.map((tags) => tags.length) };
  if (sentences[0].tokens) inputs.checksums = sentences.map(({ tokens }) => tokens?.checksum ?? 0);
  const slices = sentences.map((sentence) => sentence.slices ?? []);
  return { size: gold.length, ids: listedIds(ids), inputs, gold, clusters, slices, warnings };
}

function refuseColumns(file: string): never {
  const message =
    'No column is named ner_tags, tags or labels. Set `columns.label` to its name, or to its position from 0.';
  throw new InputError({ code: 'missing-column', file, message });
}
