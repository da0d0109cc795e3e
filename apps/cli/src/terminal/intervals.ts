import {
  formatInterval,
  unreliability,
  unreliableReasons,
  type Digits,
  type MarkedScore,
} from '@holdout/formats';

type Score = MarkedScore | null | undefined;

const MARK = '‡';

/** The text of a cell about this score, marked if its interval is unreliable. */
export const marked = (score: Score, text: string): string =>
  unreliability(score) ? `${MARK} ${text}` : text;

export const markedInterval = (score: Score, digits: Digits): string =>
  score?.interval ? marked(score, formatInterval(score.interval, digits)) : '';

/** What the marks on these scores mean, a line for each reason. */
export const unreliableNotes = (scores: Score[], lead = 'Unreliable interval'): string[] =>
  unreliableReasons(scores).map((reason) => `${MARK} ${lead}: ${reason}`);
