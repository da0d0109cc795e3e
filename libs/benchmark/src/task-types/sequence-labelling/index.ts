import { quote } from '@holdout/formats';
import { type Metric, scoreEntityTypes } from '@holdout/metrics';
import type { Scorer, TaskType } from '../../model/index.js';
import { labelMatcher } from '../../readers/labels.js';
import { sampleRows } from '../../readers/sample-file.js';
import { entityFindings } from './findings.js';
import { readSentenceGold } from './read-gold.js';
import { readSentenceRun } from './read-predictions.js';
import { sentenceText } from './read-text.js';
import type { SentenceInputs } from './sentence.js';
import { schemeOf, splitTag } from './tags.js';

/** With more types than this, those that the gold lacks get no row in the breakdown. */
const MOST_LISTED = 100;

/** A tag for each token of each sentence, scored by the entities that the tags mark. */
export const sequenceLabelling: TaskType<string[][], string[][]> = {
  takes: 'entities',
  keys: ['columns', 'header', 'labels', 'labelAliases'],
  text: sentenceText,
  rowsOfRun: ({ size, inputs }) => (inputs as SentenceInputs).lengths.reduce((a, b) => a + b, size),

  resolveRules(entry, preset, report) {
    const { labels: written = [], labelAliases = {} } = { ...preset, ...entry };
    const areTags =
      written.some((label) => label === 'O' || label.includes('-')) && written.every(splitTag);
    const types = areTags ? written.flatMap((tag) => splitTag(tag)?.type || []) : written;
    for (const [alias, tag] of Object.entries(labelAliases)) {
      const type = splitTag(tag)?.type;
      if (type === '' || (type && (types.length === 0 || types.includes(type)))) continue;
      const message = `${quote(tag)} is neither O nor a tag such as B-PER whose type is in \`labels\`.`;
      report(['labelAliases', alias], 'bad-value', message);
    }
    return {
      ...(types.length > 0 && { labels: [...new Set(types)] }),
      labelAliases: Object.entries(labelAliases).sort(([a], [b]) => (a < b ? -1 : 1)),
    };
  },
  readGold: readSentenceGold,
  readPredictions: readSentenceRun,

  prepare: (_, gold, metric) => scorerOf(gold, metric as Metric<'entities'>),

  examples: (_, gold) => ({ labels: gold.map((tags) => tags.join(' ')) }),

  // Blank the other rows, or their spelling of an entity type would affect what a prediction matches.
  restrict: (gold, isKept) => gold.map((tags, row) => (isKept(row) ? tags : tags.map(() => 'O'))),

  sample(task) {
    const { lengths } = task.inputs as SentenceInputs;
    return sampleRows(task, (row) => ({ prediction: new Array<string>(lengths[row]).fill('O') }));
  },

  breakdown({ metrics }, gold, predictions, { isKept }) {
    const [kept, predicted] = [gold, goldSpelling(gold)(predictions)].map((sentences) =>
      sentences.filter((_, row) => isKept(row)),
    );
    const types = scoreEntityTypes(kept, predicted, schemeOf(metrics[0]));
    const rows = types
      .filter(({ support }) => support > 0 || types.length <= MOST_LISTED)
      .map(({ type, precision, recall, f1, support }) => ({
        name: type,
        values: [100 * precision, 100 * recall, 100 * f1, support],
      }));
    const columns = ['precision', 'recall', 'f1', 'support'];
    return [{ id: 'per-type', title: 'Each entity type', columns, rows }];
  },

  findings: (scored, gold) => entityFindings(scored, gold, goldSpelling(gold)),
};

function scorerOf(gold: string[][], metric: Metric<'entities'>): Scorer<string[][]> {
  const prepared = metric.prepare(gold);
  const respell = goldSpelling(gold);
  return (predictions, blocks) => ({
    ...prepared.tally(respell(predictions), blocks),
    // Start again from the part's sentences, since their own gold decides the spelling.
    part(rows, dealt) {
      const [own, predicted] = [gold, predictions].map((all) =>
        Array.from(rows, (row) => all[row]),
      );
      return scorerOf(own, metric)(predicted, dealt);
    },
  });
}

/** Respells predicted entity types in the gold's case. Validation can do so only for declared `labels`. */
function goldSpelling(gold: string[][]): (predictions: string[][]) => string[][] {
  const spellings = new Set<string>();
  for (const tags of gold) for (const tag of tags) spellings.add(tag);
  const known = [...new Set([...spellings].flatMap((tag) => splitTag(tag)?.type || []))];
  const match = labelMatcher(known);
  const respell = (tag: string): string => {
    const place = tag.length > 2 ? match(tag.slice(2)) : NaN;
    return Number.isNaN(place) ? tag : tag.slice(0, 2) + known[place];
  };
  return (predictions) => predictions.map((tags) => tags.map(respell));
}
