import { benchmarkOf } from './harness.js';

/** A benchmark of one task, named T, whose gold file has this name. */
export async function taskOf(task: object, gold: string | Buffer, name = 'gold.txt') {
  const benchmark = await benchmarkOf(
    { tasks: [{ name: 'T', gold: name, ...task }] },
    { [name]: gold },
  );
  const send = (file: string | Buffer) => benchmark.submit({ 'T.txt': file });
  /** The task's result, for a file that must be accepted. */
  const result = async (file: string | Buffer) => {
    const outcome = await send(file);
    expect(outcome.problems).toEqual([]);
    return outcome.result!.tasks.T;
  };
  const score = async (file: string | Buffer) => (await result(file)).score.median;
  return { ...benchmark, send, result, score };
}

/** Matches a problem or a warning. */
export const problem = (code: string, line: number | undefined, words: string) =>
  expect.objectContaining({ code, ...(line && { line }), message: expect.stringContaining(words) });
