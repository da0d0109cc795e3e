import { discoverRuns, type TaskFiles } from '@holdout/benchmark';
import { DEFAULT_LIMITS, InputError } from '@holdout/formats';

const task = (name: string, more = {}): TaskFiles => ({
  name,
  aliases: [],
  files: [],
  optional: false,
  ...more,
});

const COLA = task('CoLA');
const SST = task('SST-2');
const MATCHED = task('MNLI-m', { aliases: ['mnli', 'mnli-matched'] });
const MISMATCHED = task('MNLI-mm', { aliases: ['mnli-mismatched'] });
const AX = task('AX', { optional: true });
const PAIR = [COLA, SST];

const unread = (name: string) => ({
  name,
  read: () => Promise.reject(new InputError({ code: 'unread', file: name, message: 'Damaged.' })),
});
const bundle = (name: string, members: string[]) => ({ name, members: members.map(unread) });
const plain = (name: string) => bundle(name, [name]);

function discover(bundles: any[], tasks: TaskFiles[], seeds: number, others: TaskFiles[] = []) {
  const all = typeof bundles[0] === 'string' ? [bundle('upload.zip', bundles)] : bundles;
  const found = discoverRuns(all, tasks, seeds, DEFAULT_LIMITS, others);
  return {
    ...found,
    runs: Object.fromEntries(
      found.files.map(({ source, task, seed }) => [source.name, `${task} ${seed}`]),
    ),
    codes: found.problems.map(({ code }) => code),
    messages: found.problems.map(({ message }) => message).join('\n'),
  };
}

/** Fills `{task}` and `{seed}` in. */
const layout = (template: string, tasks = ['CoLA', 'SST-2'], seeds = ['2', '10']) =>
  tasks.flatMap((task) =>
    seeds.map((seed) => template.replaceAll('{task}', task).replaceAll('{seed}', seed)),
  );

describe('task and seed from the path', () => {
  it.each([
    'seed-{seed}/{task}.tsv',
    'seed_00{seed}/{task}.tsv.gz',
    'run{seed}/{task}.csv',
    '{seed}/{task}.jsonl',
    '{task}/seed-{seed}.tsv',
    '{task}/{seed}.txt',
    '{task}.seed{seed}.tsv',
    '{task}.seed{seed}',
    '{task}_{seed}.tsv',
    '{task}_s{seed}.tsv',
    '{task}/seed{seed}/predictions.tsv',
    '{task}/seed{seed}/test.tsv',
    '{task}_seed{seed}/predict_results_None.txt',
    'seed-{seed}.zip/{task}.tsv',
    'run-2024/{seed}/{task}.tsv',
    'run-2/run-{seed}/{task}.tsv',
    '2024/run{seed}/{task}.tsv',
    'seed-42-sweep/{seed}/{task}.tsv',
    'bert-cola/seed={seed}/{task}/out.tsv',
    '{task}_lr2e-5_bs32_seed{seed}/preds.tsv',
    'run_3e-5/0.001/{seed}/{task}.tsv',
    'logs/seed-{seed}/{task}.tsv',
    'seed-{seed}/predictionsFor{task}.TSV',
  ])('reads %s', (template) => {
    const names = layout(template);
    const found = discover(names.toReversed(), PAIR, 2);
    expect(found).toMatchObject({ problems: [], ignored: [], seeds: ['2', '10'] });
    expect(found.files.map(({ source }) => source.name)).toEqual(names);
    expect(Object.values(found.runs)).toEqual(layout('{task} {seed}'));
  });

  it.each([
    ['MNLI-m.tsv', 'MNLI-mm.tsv'],
    ['mnli_matched.tsv', 'MNLI Mismatched.tsv'],
    ['mnlim.tsv', 'MNLIMM.tsv'],
    ['mnli/predict_results_mnli.txt', 'mnli/predict_results_mnli-mm.txt'],
  ])('tells %s from %s', (matched, mismatched) => {
    const { runs } = discover([matched, mismatched], [MATCHED, MISMATCHED], 1);
    expect(runs).toEqual({ [matched]: 'MNLI-m 1', [mismatched]: 'MNLI-mm 1' });
  });

  it('finds the predictions among what run_glue.py leaves, and lists the rest', () => {
    const rest = [
      'README.md',
      'all_results.json',
      'eval_results_{task}.txt',
      'predict_results.json',
      'config.json',
      'vocab.txt',
      'model.safetensors',
      'training_args.bin',
      'train_log.txt',
      'losses.csv',
      'runs/Jan01/events.out.tfevents.1.host.0',
    ];
    const ignored = rest.flatMap((name) => layout(`{task}/seed{seed}/${name}`));
    const wanted = layout('{task}/seed{seed}/predict_results_{task}.txt');
    const found = discover([...ignored, ...wanted], PAIR, 2);
    expect(found.problems).toEqual([]);
    expect(Object.keys(found.runs)).toEqual(wanted);
    expect(found.ignored.toSorted()).toEqual(ignored.toSorted());
  });

  it('ignores logs, logits and tasks that are not asked for', () => {
    const extra = ['cola.log', 'cola_logits.tsv', 'logs/cola.txt', 'max.tsv', 'WNLI.tsv'];
    const found = discover(['cola.tsv', 'sst2.tsv', ...extra], [...PAIR, AX], 1);
    expect(found.problems).toEqual([]);
    expect(found.ignored.toSorted()).toEqual(extra.toSorted());
  });

  it('takes no task from a folder that holds other tasks', () => {
    const found = discover(['bert-cola/SST-2.tsv', 'bert-cola/predictions.tsv'], PAIR, 1);
    expect(found).toMatchObject({
      codes: ['missing-tasks'],
      ignored: ['bert-cola/predictions.tsv'],
    });
  });

  it("follows a task's file patterns, and the folder where two tasks share one", () => {
    const files = ['eval_predictions.json'];
    const tasks = [
      task('SQuAD', { files }),
      task('NewsQA', { files }),
      task('MT', { files: ['hyp/*.de'] }),
    ];
    const names = ['squad/eval_predictions.json', 'newsqa/eval_predictions.json', 'hyp/test.de'];
    const found = discover([...names, 'squad/eval_nbest_predictions.json', 'test.de'], tasks, 1);
    expect(found.problems).toEqual([]);
    expect(Object.keys(found.runs)).toEqual(names);
    expect(discover(files, tasks, 1).codes).toEqual(['ambiguous-task']);
  });
});

describe('one path for each seed', () => {
  const members = ['CoLA.tsv', 'SST-2.tsv'];
  const wrapped = members.map((name) => `run-2024/${name}`);
  const each = (names: string[], inner = members) => names.map((name) => bundle(name, inner));

  it.each([
    ['numbered paths', each(['a/seed-7', 'b/seed-9.zip']), ['7', '9']],
    ['any paths', each(['y/out', 'x/out.zip']), ['x/out', 'y/out']],
    [
      'dated paths',
      each(['run-2024-01-05', 'run-2024-01-06']),
      ['run-2024-01-05', 'run-2024-01-06'],
    ],
    ['paths with one wrapper', each(['a.zip', 'b.zip'], wrapped), ['a', 'b']],
    ['uploads of one name', each(['glue.zip', 'glue.zip']), ['glue', 'glue (2)']],
    [
      'zips in a zip',
      layout('{seed}.zip/{task}.tsv', undefined, ['a', 'b']),
      ['upload/a', 'upload/b'],
    ],
    ['files by folder', layout('{seed}/{task}.tsv', undefined, ['a', 'b']).map(plain), ['a', 'b']],
    ['files without their folders', [...members, ...members].map(plain), ['1', '2']],
  ])('takes %s', (_, bundles, seeds) => {
    const found = discover(bundles, PAIR, 2);
    expect(found).toMatchObject({ problems: [], seeds });
    expect(Object.keys(found.runs)).toHaveLength(4);
  });

  it('names the path in a fault that reading meets', async () => {
    const { files } = discover(each(['a', 'b']), PAIR, 2);
    await expect(files[1].source.read()).rejects.toThrow('b/CoLA.tsv: Damaged.');
  });

  it("does not take run_qa.py's two splits for two seeds", () => {
    const splits = ['eval_predictions.json', 'predict_predictions.json'];
    const bundles = [bundle('cola', ['predict_results_cola.txt']), bundle('qa', splits)];
    const found = discover(bundles, [COLA, task('SQuAD', { type: 'extractive-qa' })], 1);
    expect(found).toMatchObject({ problems: [], ignored: [], seeds: ['1'] });
  });

  it('takes one file for each task as one seed', () => {
    expect(discover(members.map(plain), PAIR, 1)).toMatchObject({ problems: [], seeds: ['1'] });
  });

  it('does not take two paths that name the same seed for two seeds', () => {
    expect(discover(each(['a/seed-1', 'b/seed-1']), PAIR, 2).codes).toContain('duplicate-files');
  });
});

describe('a track of one task', () => {
  it.each(['mine.tsv', 'system.out', 'answers', 'notes.txt'])('takes a file named %s', (name) => {
    expect(discover([plain(name)], [COLA], 1).runs).toEqual({ [name]: 'CoLA 1' });
  });

  it('takes a file for each seed', () => {
    const found = discover(['a.txt', 'predictions.txt', 'README.md'].map(plain), [COLA], 2);
    expect(found).toMatchObject({ problems: [], seeds: ['a.txt', 'predictions.txt'] });
  });

  it('finds the one data file of an archive, but does not choose between two', () => {
    expect(discover(['mine.tsv', 'README.txt'], [COLA], 1).runs).toEqual({ 'mine.tsv': 'CoLA 1' });
    expect(discover(['a.tsv', 'b.tsv'], [COLA], 1).codes).toEqual(['duplicate-files']);
  });

  it("never takes another known task's file", () => {
    const found = discover([plain('MNLI-mm.tsv')], [MATCHED], 1, [MISMATCHED]);
    expect(found).toMatchObject({ codes: ['no-predictions'], ignored: ['MNLI-mm.tsv'] });
  });
});

describe('problems', () => {
  const good = layout('seed-{seed}/{task}.tsv');

  it.each([
    ['missing-seeds', good, 5, 'Found 2 seeds (2, 10), but expected 5'],
    ['extra-seeds', good, 1, 'Found 2 seeds (2, 10), but expected 1'],
    ['missing-seeds', good.slice(1), 2, 'CoLA has no file for seed 2. Found it for seed 10'],
    ['missing-seeds', [...good, 'seed-2/AX.tsv'], 2, 'or leave this optional task out'],
    ['missing-tasks', good.slice(2), 2, 'for CoLA. Found SST-2; expected CoLA, SST-2.'],
    ['duplicate-files', [...good, 'seed-2/cola_old.csv'], 2, 'seed-2/cola_old.csv'],
    ['ambiguous-seed', [...good, 'CoLA.tsv'], 2, 'this one does not'],
    ['ambiguous-seed', [...good, 'seed-2/CoLA.seed3.tsv'], 2, 'seed 2 or 3'],
    ['ambiguous-task', [...good, 'seed-2/cola_to_sst2.tsv'], 2, 'CoLA or SST-2'],
    ['no-predictions', ['a.tsv', 'b.pdf'], 2, 'seed-1/CoLA.tsv. Ignored: a.tsv, b.pdf'],
    ['seeds-limit', Array.from({ length: 21 }, (_, i) => `${i}/CoLA.tsv`), 2, 'limit of 20'],
  ])('reports %s (%#)', (code, names, seeds, message) => {
    const found = discover(names, [...PAIR, AX], seeds);
    expect(found.codes).toEqual([code]);
    expect(found.messages).toContain(message);
  });

  it.each(['lr{seed}e-5', 'run_{seed}e-5', '0.00{seed}', 'epoch-{seed}', 'lr{seed}e-5/seed-1'])(
    'does not take the folders %s for seeds',
    (folder) => {
      const { codes } = discover(layout(`${folder}/{task}.tsv`), PAIR, 2);
      expect(codes).toEqual(['duplicate-files', 'duplicate-files']);
    },
  );

  it('lists the first twenty and counts the rest', () => {
    const strays = Array.from({ length: 30 }, (_, i) => `old${i}/CoLA.tsv`);
    const { problems, messages } = discover([...good, ...strays], PAIR, 2);
    expect(problems).toHaveLength(21);
    expect(messages).toContain('10 more');
  });
});
