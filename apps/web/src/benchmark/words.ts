import type { Schemas } from '@holdout/client';
import { ROUNDING_ONLY_SLOWS } from '@holdout/formats/scores';
import type { Tone } from '../ui/tag.js';
import type { Phase } from './use-benchmark.js';

export const FEEDBACK: Record<Phase['feedback'], string> = {
  full: 'Every score is shown at once.',
  rounded: `Scores on the whole test set are shown at once, rounded, and without seeds, breakdowns or slices. ${ROUNDING_ONLY_SLOWS}`,
  sealed:
    'Live scores are of a public part of the test set, and rounded. A reveal ranks on the private part.',
  blind: 'You learn only whether your files are valid. No score is shown until a reveal.',
};

export const STATE_TONES: Record<Phase['state'], Tone | undefined> = {
  upcoming: 'info',
  open: 'good',
  closed: undefined,
};

export const BUDGETS = {
  parameters: 'Parameters',
  flops: 'Training FLOPs',
  pretrainingTokens: 'Pretraining tokens',
  steps: 'Training steps',
} satisfies Partial<Record<keyof Schemas['Declared'], string>>;
export type Budget = keyof typeof BUDGETS;

export const PERIODS = { perDay: 'a day', perMonth: 'a month', total: 'in all' };

export const taskType = (type: string): string => type.replaceAll('-', ' ').replace(/\bqa\b/, 'QA');

/** Each track with its tasks. One that is named after its only task needs no more than its name. */
export function trackList(tracks: { name: string; tasks: string[] }[]): string {
  const items = tracks.map(({ name, tasks }) =>
    tasks.join() === name ? name : `${name} (${tasks.join(', ')})`,
  );
  return items.join(', ');
}

export const SCHEDULE = {
  month: 'A reveal on the first of each month, at 00:00 UTC',
  week: 'A reveal each Monday, at 00:00 UTC',
};
