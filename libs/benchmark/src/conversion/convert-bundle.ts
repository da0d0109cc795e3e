import { posix } from 'node:path';
import { decodeText, InputError, quote, quoteSome, readTree } from '@holdout/formats';
import type { Limits, Problem, Source, TreeFile } from '@holdout/formats';
import { parseDefinition } from '../definition/parse-definition.js';
import { below, BundleFiles, type Content } from './bundle-files.js';
import { readCodabench } from './codabench.js';
import { readCodalab } from './codalab.js';
import type { Competition, ForeignPhase, Platform } from './competition.js';
import { readEvalai } from './evalai.js';
import { Layout } from './layout.js';
import { Names, slugOf } from '../model/index.js';
import { Notes } from './notes.js';
import { readPages, TERMS_FILE } from './pages.js';
import { References } from './references.js';
import { notABundle } from './refusals.js';
import { Section } from './section.js';
import { settleSharedLabels } from './shared-labels.js';
import { writeDefinition, type Plan } from './write-definition.js';

const CONFIGURATION = /(^|\/)(competition|challenge_config)\.ya?ml$/;
const LARGEST_CONFIGURATION = 200_000;
const MOST_TASKS = 200;

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ');

export interface Conversion {
  platform: Platform;
  slug: string;
  /** The text of benchmark.yaml. */
  definition: string;
  /** By their paths beside the definition. The terms, if there are any, are at `TERMS_FILE`. */
  files: Map<string, Content>;
  /** All that was not carried over as it was. */
  warnings: Problem[];
  /** What must be mended in the definition before it can be pushed. */
  problems: Problem[];
}

/** Turns a Codabench, CodaLab or EvalAI bundle into a benchmark. It touches no disk and runs nothing. */
export async function convertBundle(
  source: Source,
  limits: Limits,
  slug?: string,
): Promise<Conversion> {
  const { file, text, others } = findConfiguration(source.name, await readTree(source, limits));
  const notes = new Notes(file);
  const top = Section.parse(text, file, notes);
  const competition = readerOf(file, top)(top);
  top.noteTheRest();

  const bundle = new BundleFiles(others, limits, notes);
  const references = await References.of(bundle, competition.references);
  const layout = new Layout(bundle, references, limits, notes);
  const phases = await planPhases(scoredPhases(competition, file, notes), layout, notes);
  settleSharedLabels(phases, notes);
  const { description, pages, terms, tooLong } = await readPages(
    competition,
    bundle,
    references,
    notes,
  );
  if (terms) layout.files.set(TERMS_FILE, Buffer.from(`${terms}\n`));
  for (const { name, text: page } of tooLong) {
    const path = layout.addDownload(name, Buffer.from(page), '.md');
    notes.add('changed', quote(name), `This is too long to show, and became the download ${path}.`);
  }
  bundle.noteUnused();

  const { platform, title = 'Untitled' } = competition;
  const plan: Plan = {
    platform,
    slug: slug ?? slugOf(title, 'my-benchmark'),
    title: oneLine(title),
    description,
    isDraft: competition.isDraft === true || top.lacksDate(),
    downloads: layout.downloads,
    pages: pages.map((page) => ({
      title:
        oneLine(page.title)
          .slice(0, 40)
          .replace(/\p{Cs}/gu, '')
          .trim() || undefined,
      file: layout.addPage(page.title, page.text),
    })),
    fields: planFields(competition),
    phases,
  };
  const definition = writeDefinition(plan);
  const report = { warnings: notes.list(), problems: problemsOf(definition) };
  return { platform, slug: plan.slug, definition, files: layout.files, ...report };
}

/** The configuration nearest to the top, and the files beside it. Any folders around it fall away. */
function findConfiguration(
  name: string,
  tree: TreeFile[] | null,
): { file: string; text: string; others: TreeFile[] } {
  if (!tree) throw notABundle(name, "This is not a zip. Give the bundle's zip or folder.");
  const depth = ({ path }: TreeFile): number => path.split('/').length;
  const all = tree.filter(({ path }) => CONFIGURATION.test(path));
  const found = all.filter((one) => depth(one) === Math.min(...all.map(depth)));
  if (found.length !== 1) {
    const paths = quoteSome(found.map(({ path }) => path));
    const message = paths
      ? `This holds several bundles: ${paths}. Give one of them.`
      : 'This has no competition.yaml (Codabench, CodaLab) or challenge_config.yaml (EvalAI).';
    throw notABundle(name, message);
  }
  const [{ path, bytes }] = found;
  const file = posix.basename(path);
  if (bytes.length > LARGEST_CONFIGURATION)
    throw notABundle(file, 'This is over the limit of 200 kB for a configuration.');
  const others = below(tree, path.slice(0, -file.length)).filter((one) => one.path !== file);
  return { file, text: decodeText(bytes, file), others };
}

function readerOf(file: string, top: Section): (top: Section) => Competition {
  if (file.startsWith('challenge_config')) return readEvalai;
  const version = top.text('version') ?? (top.names().includes('tasks') ? '2' : '1');
  if (/^2(\.|$)/.test(version)) return readCodabench;
  if (/^1(\.|$)/.test(version)) return readCodalab;
  throw notABundle(file, `Holdout reads versions 1 and 2, and this is ${quote(version)}.`);
}

function scoredPhases({ phases }: Competition, file: string, notes: Notes): ForeignPhase[] {
  for (const { name } of phases.filter(({ tasks }) => tasks.length === 0))
    notes.add('not-carried', quote(name), 'This phase has no task, and was left out.');
  const count = phases.reduce((sum, { tasks }) => sum + tasks.length, 0);
  if (count === 0) throw notABundle(file, 'This has no phase with a task to score.');
  if (count > MOST_TASKS) throw notABundle(file, `Its phases have over ${MOST_TASKS} tasks.`);
  return phases.filter(({ tasks }) => tasks.length > 0);
}

function planFields({ fields = [] }: Competition): Plan['fields'] {
  const names = new Names();
  return fields.map((field) => ({
    ...field,
    name: names.take(slugOf(field.name, 'field').replace(/^\d/, 'field-$&')),
    title: oneLine(field.title).slice(0, 200),
  }));
}

async function planPhases(
  phases: ForeignPhase[],
  layout: Layout,
  notes: Notes,
): Promise<Plan['phases']> {
  const phaseNames = new Names();
  const planned: Plan['phases'] = [];
  for (const phase of phases) {
    const short = phase.codename ?? phase.name.replace(/\s+phase$/i, '');
    const name = phaseNames.take(slugOf(short, 'phase'));
    if (phase.hiddenBy) {
      const message = `This hides results, so the phase ${name} is \`blind\`: no score is shown until you reveal it.`;
      notes.add('hidden-results', phase.hiddenBy, message);
    }
    await layout.addDownloads(phase, planned.length === 0);
    const taskNames = new Names();
    const tasks = [];
    for (const task of phase.tasks) {
      const taskName = taskNames.take(slugOf(task.name, 'task'));
      const isAlone = phase.tasks.every(({ gold }) => gold?.path === task.gold?.path);
      const files = await layout.addTask(task, phase, isAlone ? name : `${name}-${taskName}`);
      tasks.push({ ...task, name: taskName, files });
    }
    planned.push({ ...phase, name, tasks });
  }
  return planned;
}

function problemsOf(definition: string): Problem[] {
  try {
    parseDefinition(definition);
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}
