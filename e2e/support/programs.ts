import { randomInt } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { packTree } from '@holdout/formats';

/** It is in every gold file here, and the programs print it. Only organisers may ever read it. */
export const SECRET = 'aardvark-in-the-gold';

export const zip = (files: Record<string, string>) =>
  packTree(Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })));

const METADATA = 'command: python3 $program/score.py $input $output\n';
export const scorer = (source: string) => ({ 'metadata.yaml': METADATA, 'score.py': source });

const EXAMPLES = `
with open(f'{sys.argv[2]}/examples.jsonl', 'w') as file:
    for id, value in right.items(): print(json.dumps({'id': id, 'accuracy': value}), file=file)
`;

/** The share of right labels, each worth `credit`. Without examples, its interval takes 20 more runs. */
export const accuracy = ({ credit = 1, withExamples = true } = {}) =>
  scorer(`
import csv, glob, json, sys
def read(folder):
    with open(glob.glob(f'{sys.argv[1]}/{folder}/*')[0]) as file:
        return {row['id']: row for row in csv.DictReader(file)}
gold, given = read('ref'), read('res')
print('gold:', list(gold.values())[0])
if any(row['label'] == 'nonsense' for row in given.values()):
    sys.exit('nonsense is no label, unlike ${SECRET}')
right = {id: ${credit} * (given[id]['label'] == row['label']) for id, row in gold.items()}
json.dump({'accuracy': sum(right.values()) / len(right)}, open(f'{sys.argv[2]}/scores.json', 'w'))
${withExamples ? EXAMPLES : ''}`);

export const LABELS = Array.from({ length: 200 }, (_, row) => 'abc'[(row * row + (row >> 3)) % 3]);

export const PUBLIC_ROWS = 60;

export const goldTable = (labels = LABELS) =>
  `id,label,split,note\n${labels
    .map((label, row) => `r${row},${label},${row < PUBLIC_ROWS ? 'public' : 'private'},${SECRET}\n`)
    .join('')}`;

export const answers = (labels: string[]) => ({
  'answers.csv': `id,label\n${labels.map((label, row) => `r${row},${label}\n`).join('')}`,
});

/** Predictions whose first rows are right, and the rest wrong. */
export const rightIn = (rows: number) =>
  answers(LABELS.map((label, row) => (row < rows ? label : 'z')));

export const labelling = (slug: string, keys = {}, program = {}) => ({
  slug,
  title: 'Labelling',
  feedback: 'full',
  tasks: [
    {
      name: 'answers',
      type: 'program',
      gold: 'gold.csv',
      program: { path: 'scorer', ...program },
      rows: { id: 'id' },
      columns: { split: 'split' },
      metrics: [{ id: 'accuracy', direction: 'higher', scale: 100 }],
    },
  ],
  ...keys,
});

/** Does what the submission tells it to. Each misdeed ends by itself, should the sandbox not end it. */
export const OBEDIENT = scorer(`
import glob, json, os, shutil, socket, subprocess, sys, time
order, _, argument = open(glob.glob(f'{sys.argv[1]}/res/*')[0]).read().strip().partition(' ')
result, value = f'{sys.argv[2]}/scores.json', 1
if order == 'loop':
    end = time.time() + 40
    while time.time() < end: time.sleep(0.01)
if order == 'fork':
    children = [subprocess.Popen(['sleep', '5']) for _ in range(100)]
if order == 'fill':
    with open(f'{sys.argv[2]}/filler', 'wb') as file:
        for _ in range(64): file.write(b'x' * 2 ** 20)
if order == 'read':
    print(open(argument).read())
if order == 'connect':
    socket.create_connection(('127.0.0.1', int(argument)), 2).close()
if order == 'link':
    os.symlink(argument, result)
    sys.exit()
if order == 'sleep':
    subprocess.run(['sleep', argument])
if order == 'look':
    value = 2 if shutil.which(argument) else 1
json.dump({'value': value}, open(result, 'w'))
`);

export const obeying = (slug: string, program = {}, keys = {}) => ({
  slug,
  title: 'Obeying',
  feedback: 'full',
  tasks: [
    {
      name: 'order',
      type: 'program',
      gold: 'gold',
      program: { path: 'scorer', ...program },
      metrics: [{ id: 'value', direction: 'higher' }],
    },
  ],
  ...keys,
});

export const TRUTH = `The truth is ${SECRET}.\n`;
export const obeyingFiles = async () => ({
  gold: await zip({ 'truth.txt': TRUTH }),
  scorer: await zip(OBEDIENT),
});

export const order = (text: string) => ({ 'order.txt': text });

/** A time for `sleep` by which a test knows its own process. */
export const uniquely = (seconds: number) => `${seconds}.0${randomInt(1e8)}`;

export const isSleeping = (seconds: string) =>
  readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .some((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8') === `sleep\0${seconds}\0`;
      } catch {
        // It has ended meanwhile.
        return false;
      }
    });
