/** Inspect's `.eval` log is a zip with a member for each sample. It is submitted as one file. */
import type { Limits } from '../limits.js';
import type { Source } from '../source.js';
import { Budget } from './budget.js';
import { isZip, listZip } from './zip.js';

/** Inspect writes this member first, so a log is known by its first bytes even if it was renamed. */
const FIRST_MEMBER = '_journal/start.json';
const FIRST_NAME_AT = 30;

export const isInspectArchive = (name: string, bytes: Buffer): boolean =>
  isZip(bytes) &&
  (/\.eval(\.gz)?$/i.test(name) ||
    bytes.toString('latin1', FIRST_NAME_AT, FIRST_NAME_AT + FIRST_MEMBER.length) === FIRST_MEMBER);

/** The members whose names are `wanted`, which together may unpack to no more than the limit. */
export async function openInspectArchive(
  file: string,
  bytes: Buffer,
  wanted: RegExp,
  limits: Limits,
): Promise<Source[]> {
  const budget = new Budget(limits);
  // Inspect writes a member again when it repeats a sample, and the last one holds.
  const entries = new Map((await listZip(file, bytes, budget)).map((one) => [one.name, one]));
  return [...entries.values()]
    .filter(({ name }) => wanted.test(name))
    .map((entry) => {
      budget.spendBytes(file, entry.cost);
      return { name: entry.name, read: () => entry.read(file) };
    });
}
