import { defineMetric, type MetricDefinition } from '../define.js';
import { MetricError } from '../metric.js';
import type { Output, RightChoice } from './data.js';
import { extractionOf } from './extraction.js';
import { meanOfOutputs, OUTPUT_METRIC } from './mean-of-outputs.js';
import { loneLetter } from './named-rules.js';

const INDEX = /^[\s([*"']*(\d{1,3})(?:\.0+)?[\s)\]*"'.:]*$/;

/** The choice, from 0, that a letter in any case or an index names. Null if the text is neither. */
export function choiceNamed(text: string, firstIndex = 0): number | null {
  const letter = loneLetter(text);
  if (letter) return letter.toUpperCase().charCodeAt(0) - 'A'.charCodeAt(0);
  const index = Number(INDEX.exec(text)?.[1]) - firstIndex;
  return index >= 0 ? index : null;
}

/** The first of the highest. Null if the model gave every choice no chance at all. */
function likeliest(values: readonly number[]): number | null {
  let best: number | null = null;
  values.forEach((value, at) => {
    if (value > (best === null ? -Infinity : values[best])) best = at;
  });
  return best;
}

const define = (id: 'accuracy' | 'accuracy-norm'): MetricDefinition<'choices'> =>
  defineMetric({ id, takes: 'choices', proportion: true, ...OUTPUT_METRIC }, (options) => {
    const answersIn = extractionOf(options);
    const firstIndex = options.choice('firstIndex', [0, 1]);
    const isNormalised = id === 'accuracy-norm';

    const chosen = (
      outputs: readonly Output[],
      gold?: Pick<RightChoice, 'lengths'>,
    ): (number | null)[] =>
      answersIn(outputs).map((answer, at) => {
        const [output, lengths] = [outputs[at], gold?.lengths];
        if (typeof output === 'string') {
          const choice = answer === null ? null : choiceNamed(answer, firstIndex);
          return choice !== null && choice < (lengths?.length ?? Infinity) ? choice : null;
        }
        if (!lengths) return likeliest(output);
        // Values beyond the row's choices are the padding of a table whose other rows have more.
        if (output.length < lengths.length) return null;
        return likeliest(lengths.map((length, one) => output[one] / (isNormalised ? length : 1)));
      });

    return {
      answers: chosen,
      prepare(gold) {
        if (isNormalised && Array.from(gold).some(({ lengths }) => !lengths)) {
          throw new MetricError("accuracy-norm needs the lengths of each row's choices.");
        }
        return meanOfOutputs(gold, (outputs, row) =>
          chosen(outputs, gold[row]).map((choice) => Number(choice === gold[row].answer)),
        );
      },
    };
  });

export const CHOICE_METRICS = [define('accuracy'), define('accuracy-norm')];
