import type { Outcome } from '@holdout/benchmark';
import { UNBOUNDED } from '@holdout/metrics';
import { describeWithSandbox } from '@holdout/testing';
import { codes } from '../harness.js';
import { accuracy, csv, examples, programTask } from './programs.js';

const GENRES = [...'aaaabbbbbb'];
/** Right in 3 of 4 rows of a, and 2 of 6 of b. */
const RUN = { 'p.csv': csv([...'xxxzxxzzzz']) };
const GOLD = `id,label,genre\n${GENRES.map((genre, row) => `r${row},x,${genre}\n`).join('')}`;

/** The gold has a third column, so the prediction is the fifth. */
const scorer = (then = '') => accuracy(then).replace('$2 == $4', () => '$2 == $5');
const FAILS_ON_B = `grep -q ',a$' $1/gold.csv || exit 1\n${scorer()}`;

const sliced = (script: string, keys = {}) =>
  programTask(script, {
    gold: GOLD,
    task: { rows: { id: 'id' }, columns: { slices: 'genre' }, ...keys },
  });
const scoresOf = ({ result }: Outcome) =>
  Object.values(result!.tasks.T.slices!.genre).map(({ score }) => score);
const mediansOf = (outcome: Outcome) => scoresOf(outcome).map((score) => score && score.median);
const hasInterval = (score: any) => score.interval[1] < UNBOUNDED;
const MEDIANS = [0.75, expect.closeTo(1 / 3, 9)];

describeWithSandbox("a program's slices", () => {
  it("cost no run if it gives each example's value", async () => {
    const { submit, runs } = await sliced(scorer(examples()));
    const outcome = await submit(RUN);
    expect([mediansOf(outcome), runs.length]).toEqual([MEDIANS, 1]);
    expect(scoresOf(outcome).map(hasInterval)).toEqual([true, true]);
  });

  it('lose their intervals before their scores when time runs out', async () => {
    const { submit, runner } = await sliced(scorer());
    const within = (programMilliseconds: number) =>
      submit(RUN, {
        programMilliseconds,
        runner: async (run: any) => ({ ...(await runner(run)), milliseconds: 1 }),
      });
    // The task takes 1 + 10 runs, its slices 2, and their intervals 4 and 6.
    const some = await within(17);
    expect(mediansOf(some)).toEqual(MEDIANS);
    expect(scoresOf(some).map(hasInterval)).toEqual([true, false]);
    expect(codes(some.findings)).toContain('no-interval');

    const few = await within(12);
    expect([mediansOf(few), few.result?.score]).toEqual([[0.75, null], some.result?.score]);
    expect(codes(few.findings)).toContain('slice-unscored');
  });

  it("leave the task's score standing if it fails on one", async () => {
    const outcome = await (await sliced(FAILS_ON_B)).submit(RUN);
    expect([outcome.result?.score.median, mediansOf(outcome)]).toEqual([0.5, [0.75, null]]);
    expect(codes(outcome.findings)).toContain('slice-unscored');
    expect(outcome.programLogs.at(-1)).toMatchObject({
      exitCode: 1,
      rows: expect.stringContaining('"b"'),
    });
  });

  it('are averaged alike from runs and from the values of examples', async () => {
    const [byRuns, byValues] = await Promise.all(
      [scorer(), scorer(examples())].map(async (script) => {
        const { result } = await (await sliced(script, { averageOver: 'genre' })).submit(RUN);
        return result!.score;
      }),
    );
    for (const score of [byRuns, byValues])
      expect(score.median).toBeCloseTo((3 / 4 + 1 / 3) / 2, 9);
    expect(hasInterval(byRuns)).toBe(true);
    expect(byRuns.interval).toEqual(byValues.interval.map((end) => expect.closeTo(end, 5)));
  });

  it('refuse the file if the mean needs one that failed', async () => {
    const { problems } = await (await sliced(FAILS_ON_B, { averageOver: 'genre' })).submit(RUN);
    expect(codes(problems)).toEqual(['scorer-refused']);
  });
});
