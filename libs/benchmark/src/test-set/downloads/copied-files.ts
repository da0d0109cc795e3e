import { createHash } from 'node:crypto';
import { quote } from '@holdout/formats';
import type { LabelMatch } from '@holdout/rules';
import type { TestSet } from '../test-set.js';

/** A gold folder shares these with a starting kit, and they hold no labels. */
const PAPERWORK = /(^|\/)(readme|licen[cs]e|metadata)(\.(md|txt|ya?ml))?$/i;

export const digestOfFile = (bytes: Uint8Array): string =>
  createHash('sha256').update(bytes).digest('hex');

/** Finds the files of a download that are copies of gold which only an organiser's program can read. */
export function copiedFiles(
  files: { member?: string; digest: string }[],
  hidden: TestSet,
): LabelMatch[] {
  return hidden.manifest.tasks.flatMap((task) =>
    hidden
      .keptFiles(task)
      .filter(({ path, bytes }) => !PAPERWORK.test(path) && bytes.length > 0)
      .flatMap(({ path, bytes }) => {
        const digest = digestOfFile(bytes);
        const copy = files.find((file) => file.digest === digest);
        if (!copy) return [];
        const name = copy.member === undefined ? '' : `${quote(copy.member)}, `;
        const where = `${name}a copy of the gold file ${quote(path)}`;
        return { task: task.name, where, showsPrivateRows: true };
      }),
  );
}
