import {
  InputError,
  type Limits,
  type Problem,
  ProblemList,
  type Source,
  type Table,
} from '@holdout/formats';
import type { TaskDefinition } from '../../definition/definition.js';
import { cleanGoldClusters, clusterColumn } from '../cells/clusters.js';
import { type Columns, columnsNamed, goldColumn } from '../cells/columns.js';
import { cleanGoldIds, listedIds } from '../cells/ids.js';
import { ID_NAMES } from '../rows/ids.js';
import type { ImportedGold } from '../task-type.js';
import { readSentences } from './read-sentences.js';
import { addProblem, type Sentence, type SentenceInputs } from './sentence.js';
import { IGNORED, readTags, strayTags, tagRecogniser } from './tags.js';

export const TAG_NAMES = ['ner_tags', 'ner_tag', 'ner', 'tags', 'tag', 'labels', 'label'];

/** The sentences of a file laid out as the gold is, and what its class numbers stand for. */
export async function openSentenceGold(
  task: TaskDefinition,
  source: Source,
  limits: Limits,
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
    // Other copies of a data set number its tags otherwise, under another name.
    isExport = columnsNamed(table, [layout?.labelName ?? '']).includes(tags);
    const idNames = columnsNamed(table, ['id']).length > 0 ? ['id'] : ID_NAMES;
    return { tags, id: goldColumn(table, 'id', columns.id, idNames) };
  };
  const declared = Object.values(columns).filter((name) => typeof name === 'string');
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

/** The sentences keep the file's order, which is public: most predictions have no other join. */
export async function readSentenceGold(
  task: TaskDefinition,
  source: Source,
  limits: Limits,
): Promise<ImportedGold<string[][]>> {
  const file = source.name;
  const { columns } = task.gold;
  const problems = new ProblemList(file, limits);
  const { sentences, labelAliases, warnings } = await openSentenceGold(
    task,
    source,
    limits,
    problems,
  );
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
    addProblem(
      problems,
      'misaligned',
      sentence,
      'There are fewer tags than tokens. Give each token one.',
    );
  }
  if (!problems.isEmpty) throw new InputError(problems.toArray());

  if (gold.every((tags) => tags.every((tag) => tag === 'O' || tag === IGNORED))) {
    warn(
      'no-entities',
      'There are no entities, so every score is 0. Use a file with the real tags.',
    );
  }
  const { share, scheme } = strayTags(gold, task);
  if (share > 0) {
    warn(
      'stray-tags',
      `Some tags form no entity in strict ${scheme}, and so count as O. Check \`scheme\`.`,
    );
  }
  const inputs: SentenceInputs = { lengths: gold.map((tags) => tags.length) };
  if (sentences[0].tokens) inputs.checksums = sentences.map(({ tokens }) => tokens?.checksum ?? 0);
  return { size: gold.length, ids: listedIds(ids), inputs, gold, clusters, warnings };
}

function refuseColumns(file: string): never {
  const message =
    'No column is named ner_tags, tags or labels. Set `columns.label` to its name, or to its position from 0.';
  throw new InputError({ code: 'missing-column', file, message });
}
