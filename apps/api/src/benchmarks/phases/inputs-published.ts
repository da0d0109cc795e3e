import type { Phase, Submission } from '@holdout/backend';
import { z } from 'zod';

export const inputsPublishedSchema = z.iso
  .date()
  .describe('The day when the test inputs became public, or else when the phase opened.');

export function inputsPublishedOf({ inputsPublished, opens, createdAt }: Phase): string {
  return inputsPublished ?? (opens ?? createdAt).toISOString().slice(0, 'YYYY-MM-DD'.length);
}

/** The submission comes with its phase. */
export const trainedAfterInputs = ({ declared, phase }: Submission): boolean =>
  isLater(declared.trainingCutoff, inputsPublishedOf(phase));

/** A cut-off that names only a month may be its last day. */
export function isLater(cutoff: string | undefined, published: string): boolean {
  if (cutoff === undefined) return false;
  const [year, month, day] = cutoff.split('-').map(Number) as [number, number, number?];
  const last = day === undefined ? Date.UTC(year, month, 0) : Date.UTC(year, month - 1, day);
  return last > Date.parse(published);
}
