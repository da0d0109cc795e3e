import { quoteSome } from '@holdout/formats';
import {
  constantPredictions,
  type Finding,
  firstFindings,
  percent,
  type ScoredTask,
  scoredRows,
  typicalRun,
} from '../../model/index.js';
import { chanceFindings } from '../../readers/chance.js';

type Sentences = string[][];

/** Of the tokens in predicted entities. A stray tag or two explains nothing of a score. */
const NOTABLE = 0.02;

/** `respell` puts predicted types in the gold's case. */
export function entityFindings(
  scored: ScoredTask<Sentences>,
  gold: Sentences,
  respell: (predictions: Sentences) => Sentences,
): Finding[] {
  const predictions = respell(typicalRun(scored));
  return firstFindings(
    () => constantPredictions(scored, (sentences) => sentences.flat()),
    () => unknownTypes(scoredRows(scored), gold, predictions),
    () =>
      chanceFindings(scored, {
        labels: gold,
        valuesOf: () => predictions,
        fit: (tags, { length }) => Array.from({ length }, (_, at) => tags.at(at) ?? 'O'),
        advice: 'Check too that each tag stands at its own word, and not at a word piece.',
      }),
  );
}

/** It names types of the run, and none of the gold. */
function unknownTypes(rows: number[], gold: Sentences, predictions: Sentences): Finding[] {
  const [known, predicted] = [gold, predictions].map((sentences) => {
    const tokens = new Map<string, number>();
    for (const row of rows) {
      for (const tag of sentences[row]) {
        if (tag.length > 2) tokens.set(tag.slice(2), (tokens.get(tag.slice(2)) ?? 0) + 1);
      }
    }
    return tokens;
  });
  const total = (types: [string, number][]): number =>
    types.reduce((sum, [, count]) => sum + count, 0);
  const unknown = [...predicted].filter(([type]) => !known.has(type)).sort((a, b) => b[1] - a[1]);
  const share = total(unknown) / total([...predicted]);
  if (unknown.length === 0 || share < NOTABLE) return [];
  const message =
    `${percent(share)} of the predicted entity tags have a type that the gold never has: ` +
    `${quoteSome(unknown.map(([type]) => type))}. Each such entity counts as wrong. Map them to the task's types, or to O.`;
  return [{ code: 'unknown-entity-types', message }];
}
