import { quote } from '@holdout/formats';
import { type Metric, scoreEntityTypes } from '@holdout/metrics';
import { constantPredictions } from '../findings/constant-predictions.js';
import { labelMatcher } from './labels.js';
import { sampleRows } from './sample-file.js';
import { readSentenceGold } from './sentences/read-gold.js';
import { readSentencePredictions } from './sentences/read-predictions.js';
import type { SentenceInputs } from './sentences/sentence.js';
import { schemeOf, splitTag } from './sentences/tags.js';
import { sentenceText } from './sentences/read-text.js';
import type { TaskType } from './task-type.js';

/** With more types than this, those that the gold lacks get no row in the breakdown. */
const MOST_LISTED = 100;

/** A tag for each token of each sentence, scored by the entities that the tags mark. */
export const sequenceLabelling: TaskType<string[][], string[][]> = {
  takes: 'entities',
  keys: ['columns', 'header', 'labels', 'labelAliases'],
  goldFiles: 1,
  text: sentenceText,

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

  readGold: (task, [source], limits) => readSentenceGold(task, source, limits),

  readPredictions: readSentencePredictions,

  prepare(_, gold, metric) {
    const prepared = (metric as Metric<'entities'>).prepare(gold);
    const respell = goldSpelling(gold);
    return (predictions, blocks) => prepared.tally(respell(predictions), blocks);
  },

  examples: (_, gold) => ({ labels: gold.map((tags) => tags.join(' ')) }),

  // The spelling of a type in the other rows would decide what a prediction matches.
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

  findings: (scored) => constantPredictions(scored, (sentences) => sentences.flat()),
};

/** Gives types the gold's case. Validation cannot, unless the definition declares them. */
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
