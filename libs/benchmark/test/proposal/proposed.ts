import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { evaluateSubmission, importTestSet, parseDefinition, propose } from '../../src/index.js';
import { randomOf, sourceOf, type Files } from '../harness.js';

export const csv = (header: string, rows: unknown[][]) =>
  [...(header ? [header] : []), ...rows.map((row) => row.join(','))].join('\n') + '\n';

export const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Labels in no order. */
export const drawn = (size: number, classes = ['cat', 'dog'], seed = 1) =>
  randomOf(seed, size).map((draw) => classes[Math.floor(draw * classes.length)]);

/** The proposal for one file or several, and ways to use its files as a participant would. */
export async function proposed(upload: string | Buffer | Files, choices = {}) {
  const isOne = typeof upload === 'string' || Buffer.isBuffer(upload);
  const sources = Object.entries(isOne ? { 'pets.csv': upload } : upload);
  const proposal = await propose(
    sources.map(([name, content]) => sourceOf(name, content)),
    choices,
    DEFAULT_LIMITS,
  );
  const { files, definition, report, problems, warnings } = proposal;
  const fileOf = (role: string) => files.find((file) => file.role === role)!;
  const inputs = () =>
    String(fileOf('inputs').bytes)
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));

  const scoreFile = async (name: string, content: string | Buffer) => {
    expect(problems).toEqual([]);
    const { phases, tracks } = parseDefinition(definition!);
    const open = (path: string) => sourceOf(path, files.find((file) => file.path === path)!.bytes);
    const { testSet } = await importTestSet(phases[0], open, DEFAULT_LIMITS);
    const bundles = await openUploads([sourceOf(name, content)], DEFAULT_LIMITS);
    return evaluateSubmission(testSet, tracks[0], bundles, DEFAULT_LIMITS);
  };
  const median = async (name: string, content: string | Buffer) => {
    const outcome = await scoreFile(name, content);
    expect(outcome.problems).toEqual([]);
    return outcome.result!.score.median;
  };
  return {
    ...proposal,
    choices: report.choices,
    asked: problems.map(({ code }) => code),
    warned: warnings.map(({ code }) => code),
    fileOf,
    inputs,
    scoreFile,
    median,
    scoreOwn: (role: string) => median(fileOf(role).path, fileOf(role).bytes),
    /** The score of a system that sees the public inputs alone. */
    score: (system: (input: Record<string, string>) => unknown) =>
      median('run.jsonl', jsonl(inputs().map((row) => ({ id: row.id, prediction: system(row) })))),
  };
}
