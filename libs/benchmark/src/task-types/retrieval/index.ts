import {
  counted,
  InputError,
  type Problem,
  type QueryDocuments,
  quoteSome,
} from '@holdout/formats';
import { type Metric, rankDocuments } from '@holdout/metrics';
import * as z from 'zod';
import { idOf, type SliceCells, type TaskManifest, type TaskType } from '../../model/index.js';
import { explainChangedIds, warnOfRounding } from '../../readers/changed-ids.js';
import { columnName } from '../../readers/column-doubts.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { cleanId, compareIds, idLookup } from '../../readers/ids.js';
import { isPlain, sampleTable } from '../../readers/sample-file.js';
import { commonCells, sliceReader } from '../../readers/slices.js';
import { rankingFindings } from './findings.js';
import { documentsOf, forMetrics, isQuery, type Judgements, type Rankings } from './rankings.js';
import { checkGoldColumns, readJudgements, readRanking } from './read-files.js';
import { queryText } from './read-text.js';

/** Documents ranked for each query, scored as `trec_eval -c` does. */
export const retrieval: TaskType<Judgements, Rankings> = {
  takes: 'rankings',
  keys: ['columns', 'header'],
  options: z.object({
    ignoreIdenticalIds: z.boolean({ error: 'This must be true or false.' }).optional(),
  }),
  signedOptions: ['ignoreIdenticalIds'],
  naming: { extensions: /^(trec|run|res)$/ },
  text: queryText,
  // A run may go to any depth, and have any number of queries that are not judged.
  rowsOfRun: () => Infinity,

  resolveRules(entry, _, report) {
    checkGoldColumns(entry, report);
    return {};
  },

  async readGold(request) {
    const { task, source } = request;
    const file = source.name;
    const sliceRows = new Map<string, SliceCells[]>();
    const read = await readJudgements(request, (records, { query, value }) => {
      const slicesOf = sliceReader(records, task.gold, { id: query, label: value });
      if (!slicesOf) return;
      records.forEachRow((cells) => {
        const [id, own] = [cleanId(cells[query]), slicesOf(cells)];
        if (!sliceRows.get(id)?.push(own)) sliceRows.set(id, [own]);
      });
    });
    const byId = new Map([...read].map(([id, query]) => [cleanId(id), query]));
    if (byId.size < read.size) {
      const message = 'One query is spelt in two ways, as 7 and 7.0 would be. Spell it in one.';
      throw new InputError({ code: 'repeated-ids', file, message });
    }
    // Sort the ids, because their order is public and the file's order may follow the judgements.
    const sorted = [...byId].sort(([a], [b]) => compareIds(a, b));
    const groups = sorted.map(([, query]) => query);
    if (!groups.some(({ values }) => values.some((grade) => grade >= 1))) {
      const message =
        'No document has a grade of 1 or more, so every run would score 0. Check the last column.';
      throw new InputError({ code: 'constant-gold', file, message });
    }
    const queries = groups.map(({ documents, values }) =>
      documents
        .map((document, at): [string, number] => [document, values[at]])
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    );
    const ids = sorted.map(([id]) => id);
    const slices = ids.map((id) => commonCells(sliceRows.get(id) ?? [[]], file, 'query'));
    const warnings = [
      ...warnOfFractions(file, groups),
      ...warnOfDocuments(file, groups.map(firstDocuments)),
    ];
    return { size: ids.length, ids, gold: { queries }, slices, warnings };
  },

  async readPredictions(request) {
    const { task, source } = request;
    const file = source.name;
    const placeOf = idLookup(task);
    const { queries, records, value, warnings } = await readRanking(request, (query, id) => {
      const place = placeOf(id);
      const ranking = place < 0 ? '' : rankingOf(query, task, place);
      return { place, ranking, line: query.lines[0], firsts: firstDocuments(query) };
    });
    const rankings = new Array<string>(task.size).fill('');
    const unknown: string[] = [];
    for (const [id, { place, ranking, line }] of queries) {
      if (place < 0) {
        unknown.push(id);
      } else if (rankings[place] === '') {
        rankings[place] = ranking;
      } else {
        const message = `The query ${quoteSome([id])} is spelt in another way above. Spell it in one.`;
        throw new InputError({ code: 'repeated-ids', file, line, message });
      }
    }
    if (unknown.length === queries.size) {
      const message =
        `${task.name} has none of this file's queries: ${quoteSome(unknown)}. ` +
        `Its ids are such as ${quoteSome(task.ids?.slice(0, 2) ?? [])}. ${explainChangedIds(unknown, task).trim() || 'Send a run for those queries.'}`;
      throw new InputError({ code: 'unknown-ids', file, message });
    }
    return {
      predictions: rankings,
      column: records.mappedQueries ? undefined : columnName(records, value),
      fingerprint: fingerprintOf(rankings.flatMap((ranking) => [ranking, '\0'])),
      warnings: [
        ...warnings,
        ...warnOfQueries(file, task, rankings, unknown),
        ...warnOfDocuments(
          file,
          Array.from(queries.values(), ({ firsts }) => firsts),
        ),
      ],
    };
  },

  prepare(_, { queries }, metric) {
    const prepared = (metric as Metric<'rankings'>).prepare(queries.map((one) => new Map(one)));
    return (rankings, blocks) => prepared.tally(rankings.map(forMetrics), blocks);
  },

  examples: (_, { queries }) => ({ labels: queries.map((judged) => JSON.stringify(judged)) }),

  findings: rankingFindings,

  namedColumns: {
    forms: [['id', 'document', 'label']],
    placeholders: ({ ids }) =>
      (ids ?? []).flatMap((id) =>
        [1, 2].map((at) => ({ id, document: `document-${at}`, label: 1 / at })),
      ),
  },

  sample({ ids }) {
    const queries = ids ?? [];
    return queries.every(isPlain)
      ? {
          extension: 'trec',
          text: queries.map((id) => `${id} Q0 document-1 1 1.0 sample\n`).join(''),
        }
      : sampleTable(queries.map((qid) => ({ qid, docno: 'document-1', score: 1 })));
  },
};

function rankingOf(
  { documents, values }: QueryDocuments,
  task: TaskManifest,
  place: number,
): string {
  const ranked = rankDocuments(documents, values);
  const isKept = (document: string): boolean => !isQuery(document, idOf(task, place));
  return (task.options?.ignoreIdenticalIds ? ranked.filter(isKept) : ranked).join('\n');
}

function warnOfFractions(file: string, queries: QueryDocuments[]): Problem[] {
  const lines = queries.flatMap(({ values, lines }) =>
    lines.filter((_, at) => !Number.isInteger(values[at])),
  );
  if (lines.length === 0) return [];
  const message = `The grade is not whole in ${counted(lines.length, 'row')}. As in trec_eval, the fraction is cut off.`;
  return [{ code: 'fractional-grades', file, line: lines[0], message }];
}

/** They are joined as a ranking is, for the same reason. */
const firstDocuments = ({ documents }: QueryDocuments): string => documents.slice(0, 10).join('\n');

/** Only the form of these ids can tell, since the judged documents are hidden. */
const warnOfDocuments = (file: string, firsts: string[]): Problem[] =>
  warnOfRounding(file, firsts.flatMap(documentsOf), 'the documents');

function warnOfQueries(
  file: string,
  task: TaskManifest,
  rankings: Rankings,
  unknown: string[],
): Problem[] {
  const warnings: Problem[] = [];
  const missing = task.ids?.filter((_, place) => rankings[place] === '') ?? [];
  if (missing.length > 0) {
    const message = `This run has no documents for ${counted(missing.length)} of ${task.name}'s ${counted(task.size, 'query id')}: ${quoteSome(missing)}. Each counts as 0.`;
    warnings.push({ code: 'missing-queries', file, message });
  }
  if (unknown.length > 0) {
    const message = `${task.name} does not score ${counted(unknown.length, 'query id')} of this run: ${quoteSome(unknown)}. They are ignored.${explainChangedIds(unknown, task)}`;
    warnings.push({ code: 'unknown-queries', file, message });
  }
  return warnings;
}
