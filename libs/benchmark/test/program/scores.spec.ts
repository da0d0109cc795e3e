import {
  compareScores,
  parseDefinition,
  programPaths,
  SampleError,
  summariseTasks,
} from '@holdout/benchmark';
import { UNBOUNDED } from '@holdout/metrics';
import { SandboxError } from '@holdout/sandbox';
import { describeWithSandbox } from '@holdout/testing';
import { CLASSES, codes, problemsOf, tsv, yamlOf } from '../harness.js';
import { CONSTANT, folderOf, programTask, SCORE } from './programs.js';

const NONE = [-UNBOUNDED, UNBOUNDED];

describe('the definition of a program', () => {
  const task = {
    name: 'T',
    type: 'program',
    gold: 'ref',
    program: { path: 'scorer' },
    metrics: [SCORE],
  };
  const parse = (keys: object, top = {}) =>
    parseDefinition(yamlOf({ ...top, tasks: [{ ...task, ...keys }] }));

  it('lists what a push must send, and lets the program be a download', () => {
    const definition = parse(
      { program: { path: 'scorer', sample: 's.csv' } },
      { downloads: ['scorer'] },
    );
    expect(programPaths(definition)).toEqual(['scorer', 's.csv']);
  });

  it.each([
    ['missing-key', { program: undefined }, {}],
    ['bad-metric-option', { metrics: ['f1'] }, {}],
    ['bad-metric-option', { metrics: [{ ...SCORE, scale: -1 }] }, {}],
    ['bad-metric-option', { metrics: [{ ...SCORE, range: [1, 0] }] }, {}],
    ['mixed-directions', { metrics: [SCORE, { id: 'error', direction: 'lower' }] }, {}],
    ['unknown-key', { program: { path: 'scorer', split: 'test' } }, {}],
    ['bad-value', { columns: { cluster: 'doc' } }, {}],
    ['needs-rows', {}, { feedback: 'sealed' }],
    ['gold-download', {}, { downloads: ['ref/labels.csv'] }],
  ])('refuses with %s: %j', async (code, keys, top) => {
    expect(codes(await problemsOf(() => parse(keys, top)))).toEqual([code]);
  });

  it('makes another test set and signature of another program, and not of other gold', async () => {
    const [a, again, mended, other] = await Promise.all([
      programTask(CONSTANT),
      programTask(CONSTANT),
      programTask(`${CONSTANT} # mended`),
      programTask(CONSTANT, { gold: 'other' }),
    ]);
    const signature = ({ testSet }: typeof a) =>
      summariseTasks(testSet.manifest)[0].metrics[0].signature;
    expect(again.bytes).toEqual(a.bytes);
    expect(mended.bytes).not.toEqual(a.bytes);
    expect(signature(a)).toMatch(/^score\|program:[\da-f]{10}\|scale:1$/);
    expect(signature(mended)).not.toBe(signature(a));
    expect(signature(other)).toBe(signature(a));
  });

  it('needs a runner', async () => {
    const { submit } = await programTask(CONSTANT);
    await expect(submit({ p: '' }, { runner: undefined })).rejects.toThrow(SandboxError);
  });
});

describeWithSandbox("a program's scores", () => {
  /** This program runs the submission, so that each test can say what it does. */
  const OBEDIENT = 'cd $3; . $2/*';

  it.each([
    `echo '{"score": 0.25, "other": NaN}' > scores.json; echo score: 9 > scores.txt`,
    `echo '{"score": "0.25"}' > scores.json`,
    `printf 'a: b: 1\\r\\nscore:2.5e-1\\r\\n' > scores.txt`,
  ])('are read from %s', async (script) => {
    const { submit } = await programTask(OBEDIENT);
    expect((await submit({ p: script })).result?.score.median).toBe(0.25);
  });

  it.each([
    ['scorer-refused', 'echo score: 1 > scores.txt; exit 3', 'exit code 3'],
    ['scorer-limit', 'echo score: 1 > scores.txt; sleep 60', 'limit on time'],
    ['scorer-no-score', 'true', 'neither'],
    ['scorer-no-score', 'echo secret: 1 > scores.txt', 'no key "score". It has "secret"'],
    ['scorer-no-score', 'echo score: nan > scores.txt', 'not a finite number'],
    ['scorer-no-score', 'echo score: > scores.txt', 'not a finite number'],
    ['scorer-no-score', `echo '{"score": Infinity}' > scores.json`, 'not a finite number'],
    ['scorer-no-score', `echo '{"score": true}' > scores.json`, 'not a finite number'],
    ['scorer-no-score', 'echo score: 85 > scores.txt', 'outside its `range`'],
    [
      'scorer-no-score',
      'echo score: 1 > scores.txt; ln -s scores.txt scores.json',
      'not a regular file',
    ],
  ])('are refused with %s after %s', async (code, script, reason) => {
    const task = { metrics: [{ ...SCORE, range: [0, 1] }] };
    const { submit } = await programTask(`echo secret; ${OBEDIENT}`, {
      task,
      seconds: code === 'scorer-limit' ? 1 : 60,
    });
    const { programLogs, ...outcome } = await submit({ p: script });
    expect(outcome).toMatchObject({ status: 'rejected', result: null, problems: [{ code }] });
    expect(JSON.stringify(outcome)).not.toContain('secret');
    expect(programLogs).toMatchObject([
      { task: 'T', rows: 'all rows', error: expect.stringContaining(reason) },
    ]);
    expect(programLogs[0].message).toBeUndefined();
  });

  it('come with a message for the team under `showErrors`, without the traceback', async () => {
    const { submit } = await programTask(`python3 -c 'raise ValueError("No header.")'`, {
      task: { program: { showErrors: true } },
    });
    const { problems, programLogs } = await submit({ p: '' });
    expect(programLogs).toMatchObject([
      { message: 'ValueError: No header.', stderr: expect.stringContaining('Traceback') },
    ]);
    expect(problems[0].message).not.toContain('header');
  });

  it('are scaled and averaged over seeds and tasks, with no interval where there are no rows', async () => {
    const { submit } = await programTask(OBEDIENT, {
      task: { metrics: [{ ...SCORE, name: 'Points', scale: 100, range: [0, 1] }] },
      top: { seeds: 3, tasks: [{ name: 'NLI', gold: 'nli.tsv', ...CLASSES }] },
      files: { 'nli.tsv': tsv(['neutral', 'entailment'], 'label') },
    });
    const files = [0.125, 0.25, 0.75].flatMap((score, at) => [
      [`seed-${at}/T/run.sh`, `echo score: ${score} > scores.txt`],
      [`seed-${at}/NLI.tsv`, tsv(['neutral', 'neutral'])],
    ]);
    const { result, findings, resampled } = await submit(Object.fromEntries(files));
    expect(result?.tasks.T.metrics.Points).toMatchObject({
      seeds: [12.5, 25, 75],
      median: 25,
      mean: 37.5,
      interval: NONE,
    });
    expect(result?.score).toMatchObject({ median: 37.5, interval: NONE, meanInterval: NONE });
    expect(result?.tasks.NLI.score.interval[1]).toBeLessThanOrEqual(100);
    expect(codes(findings)).toContain('no-interval');
    expect(compareScores(resampled, resampled, 'median').interval).toEqual(NONE);
  });

  it("come from the command in a zipped folder's metadata, with Codabench's variables", async () => {
    const scorer = await folderOf({
      'scorer/metadata': 'command: sh $program/s.sh $input $output $tmp\ndescription: Ours',
      'scorer/s.sh':
        'cp $1/ref/gold.csv $3/x && echo score: $(cat $3/x /app/input/res/p) > $2/scores.txt',
    });
    const task = { program: { path: 's.zip', command: undefined } };
    const { submit } = await programTask('', { gold: '4', task, files: { 's.zip': scorer } });
    expect((await submit({ p: '2' })).result?.score.median).toBe(42);
    expect(
      codes(
        await problemsOf(() =>
          programTask('', { task, files: { 's.zip': scorer.subarray(0, 0) } }),
        ),
      ),
    ).toEqual(['damaged-archive']);
    expect(
      codes(await problemsOf(() => programTask('', { task: { program: { command: undefined } } }))),
    ).toEqual(['no-command']);
  });

  it("come from one split of EvalAI's `evaluate`, which gets one file or a zip of several", async () => {
    const scorer = await folderOf({
      '__init__.py': 'from .main import evaluate',
      'main.py': [
        'import zipfile',
        'def evaluate(gold, sent, phase, **kwargs):',
        '    kwargs["submission_metadata"]["method_name"]',
        '    size = len(zipfile.ZipFile(sent).namelist()) if zipfile.is_zipfile(sent) else int(open(sent).read())',
        '    return {"result": [{"a": {"score": 0}}, {phase: {"score": size + int(open(gold).read())}}]}',
      ].join('\n'),
    });
    const withSplit = (split?: string) => {
      const program = {
        path: 'pkg',
        command: undefined,
        convention: 'evalai',
        phase: 'dev"1',
        split,
      };
      return programTask('', { gold: '10', task: { program }, files: { pkg: scorer } });
    };
    const { submit } = await withSplit('dev"1');
    expect((await submit({ 'p.json': '7' })).result?.score.median).toBe(17);
    expect((await submit({ a: '', b: '' })).result?.score.median).toBe(12);
    expect((await (await withSplit()).submit({ p: '7' })).programLogs[0].stderr).toContain(
      'Set program.split',
    );
  });

  it('are tried on the sample, whose log stays out of the error', async () => {
    const withSample = (sample: string) =>
      programTask(OBEDIENT, {
        task: { program: { sample: 's' } },
        files: { s: sample },
        top: { seeds: 3 },
      });
    expect(codes((await withSample('echo score: 1 > scores.txt')).warnings)).toEqual([
      'no-interval',
    ]);
    const error = await withSample('echo secret; exit 1').catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SampleError);
    expect(codes(error.problems)).toEqual(['sample-failed', 'scorer-refused']);
    expect(error.programLogs).toMatchObject([{ stdout: 'secret\n' }]);
    expect(JSON.stringify(error) + error.message).not.toContain('secret');
  });
});
