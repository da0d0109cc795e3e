import { shellWord } from '../ui/format.js';
import type { Benchmark, Task } from './use-benchmark.js';

export interface SubmitTarget {
  /** Empty for an upload to all tracks. */
  tasks: Task[];
  seeds: number;
  /** The phase and the track, where there is a choice. */
  choices: Record<string, string>;
}

/** A JSON string is a Python string too. */
const literal = (text: string): string => JSON.stringify(text);

/** pip ignores an index on plain HTTP, unless it is on this machine or named as trusted. */
function pipCommand({ origin, protocol, hostname, host }: Location): string {
  const isTrusted = protocol === 'https:' || ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  const trust = isTrusted ? '' : ` --trusted-host ${shellWord(host)}`;
  return `pip install --index-url ${shellWord(`${origin}/python/simple/`)}${trust} holdout-client`;
}

/** What the client takes for a task. A format that names a column of keys needs those keys. */
function shapeOf({ type, predictions }: Task): string {
  if (type === 'dependency-parsing') return 'the text of a CoNLL-U file';
  if (type === 'retrieval') return '{query: {document: score}}';
  if (predictions?.word1 !== undefined) return '{(word1, word2): score}';
  if (predictions?.id !== undefined) return 'a map by id';
  return 'a list or an array in the order of the test set, or a map by id';
}

function aboutPredict(tasks: Task[]): string[] {
  const shapes = [...new Set(tasks.map(shapeOf))];
  if (shapes.length === 1) return [`# predict is yours: it returns ${shapes[0]}.`];
  const namesOf = (shape: string): string[] =>
    tasks.filter((task) => shapeOf(task) === shape).map(({ name }) => literal(name));
  return [
    '# predict is yours. It returns,',
    ...shapes.map((shape) => `#   for ${namesOf(shape).join(', ')}: ${shape}`),
  ];
}

/** A program's files, and those of several tracks, are sent from a folder. */
function runsOf({ tasks, seeds }: SubmitTarget): string[] {
  if (tasks.length === 0 || tasks.some(({ program }) => program)) return ['runs = "predictions/"'];
  return [
    `tasks = [${tasks.map(({ name }) => literal(name)).join(', ')}]`,
    ...aboutPredict(tasks),
    seeds > 1
      ? `runs = [{task: predict(task, seed) for task in tasks} for seed in range(${seeds})]`
      : 'runs = [{task: predict(task) for task in tasks}]',
  ];
}

/** The Python that submits to this benchmark. */
export function pythonSnippet({ slug, fields = [] }: Benchmark, target: SubmitTarget): string {
  const answers = fields
    .filter(({ required }) => required)
    .map(({ name }) => `${literal(name)}: ...`);
  const options = [
    ...Object.entries(target.choices).map(([key, value]) => `${key}=${literal(value)}`),
    ...(target.tasks.length === 0 ? ['all_tracks=True'] : []),
    ...(answers.length > 0 ? [`fields={${answers.join(', ')}}`] : []),
  ];
  return [
    `# ${pipCommand(location)}`,
    'from holdout_client import Client',
    '',
    `site = Client(${literal(location.origin)})`,
    ...runsOf(target),
    `entry = site.submit(${[literal(slug), 'runs', 'name="My model"', ...options].join(', ')})`,
  ].join('\n');
}
