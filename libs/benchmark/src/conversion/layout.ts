import { posix } from 'node:path';
import { packTree, quote, quoteSome, type Limits, type TreeFile } from '@holdout/formats';
import { below, type BundleFiles, type Content } from './bundle-files.js';
import type { ForeignPhase, ForeignTask, NamedPath } from './competition.js';
import { Names, slugOf } from '../model/index.js';
import type { Notes } from './notes.js';
import { proposeRows, type RowsProposal } from './propose-rows.js';
import { fingerprint, type References } from './references.js';

const DOWNLOADS = 'downloads';
const PAGES = 'pages';

/** Whether a converted file is one that the bundle meant to be public. */
export const isPublicInBundle = (path: string): boolean =>
  [DOWNLOADS, PAGES].some((folder) => path.startsWith(`${folder}/`));

const KIT_SAMPLE = 'sample_result_submission';

const NO_REFERENCE = {
  path: 'none.txt',
  bytes: Buffer.from('This task has no reference data.\n'),
};

export interface TaskFiles {
  gold: string;
  /** Equal for two tasks with the same reference data. */
  labels?: string;
  program: string;
  sample?: string;
  rows?: RowsProposal;
}

const baseName = ({ path }: NamedPath): string => posix.basename(path.replaceAll('\\', '/'));
const stem = (named: NamedPath): string => baseName(named).replace(/\.zip$/i, '');

/** A submission with a command, or with nothing but source, is run and not scored. */
const isCode = (files: TreeFile[]): boolean =>
  files.some(({ path }) => /(^|\/)metadata(\.yaml)?$|\.(py|ipynb|sh|r)$/i.test(path));

/** Gives the bundle's files their places in the benchmark's folder. No name comes from the bundle as it is. */
export class Layout {
  readonly files = new Map<string, Content>();
  readonly downloads: string[] = [];
  private readonly names = new Names();
  private readonly placed = new Map<string, Map<Content, string>>();
  /** Each sample is tried on one test set, since predictions fit no other. */
  private readonly goldOfSample = new Map<TreeFile[], string>();
  private readonly offered = new Set<TreeFile[]>();

  constructor(
    private readonly bundle: BundleFiles,
    private readonly references: References,
    private readonly limits: Limits,
    private readonly notes: Notes,
  ) {}

  /** A file that the bundle lacks gets a path all the same, for the organiser to fill. */
  private place(folder: string, name: string, content: Content | undefined, ending = ''): string {
    const known = this.placed.get(folder) ?? new Map<Content, string>();
    this.placed.set(folder, known);
    const path =
      (content && known.get(content)) ??
      this.names.take(`${folder}/${slugOf(name, 'files')}`) + ending;
    if (content) {
      known.set(content, path);
      this.files.set(path, content);
    }
    return path;
  }

  async addTask(task: ForeignTask, phase: ForeignPhase, goldName: string): Promise<TaskFiles> {
    const scorer = task.program && (await this.bundle.tree(task.program));
    const program = this.place('programs', task.program ? stem(task.program) : 'scorer', scorer);
    if (!scorer) this.notes.add('missing-file', task.key, `Put its scoring program in ${program}.`);

    const [gold, labels] = await this.addGold(task, goldName, scorer !== undefined);
    if (!labels) this.notes.add('missing-file', task.key, `Put its reference data at ${gold}.`);

    const found = await this.sampleOf(task, phase, gold);
    const sample = found && this.place('samples', goldName, found);
    if (task.takesCode) {
      const message = found
        ? "Holdout runs no participant's code and no ingestion program. Only results are taken."
        : "This task takes code, and the bundle has no sample of results. Holdout runs no participant's code and no ingestion program, so tell participants to send the files that the scoring program reads.";
      this.notes.add('takes-code', task.takesCode, message);
    }

    const rows = labels && (await proposeRows(labels, found, this.limits));
    if (rows?.doubt) {
      const message = `The gold has ids in ${quote(rows.id)}, but ${rows.doubt}. If they do, take the # from \`rows\` to gain intervals.`;
      this.notes.add('no-rows', task.key, message);
    }
    const prints = labels?.map(({ bytes }) => fingerprint(bytes));
    return { gold, labels: prints?.sort().join(), program, sample, rows };
  }

  async addDownloads({ publicData, startingKit }: ForeignPhase, isFirst: boolean): Promise<void> {
    for (const named of [publicData, startingKit]) {
      const tree = named && (await this.bundle.tree(named));
      if (!named || !tree || this.offered.has(tree)) continue;
      this.offered.add(tree);
      const [kept, copies]: TreeFile[][] = [[], []];
      for (const file of tree) ((await this.references.mayBeIn(file)) ? copies : kept).push(file);
      if (copies.length > 0) {
        const list = quoteSome(copies.map(({ path }) => path));
        const message = `Left out of the download, as reference data or an archive that may hold some: ${list}.`;
        this.notes.add('gold-download', named.key, message);
      }
      if (kept.length === 0) continue;
      const path = this.addDownload(stem(named), await packTree(kept), '.zip');
      const message = `A download is public from the push on, and not only in its phase. To hold ${path} back, remove it from \`downloads\` until then.`;
      if (!isFirst) this.notes.add('changed', named.key, message);
    }
  }

  addDownload(name: string, bytes: Buffer, ending: string): string {
    const path = this.place(DOWNLOADS, name, bytes, ending);
    this.downloads.push(path);
    return path;
  }

  addPage(title: string, text: string): string {
    return this.place(PAGES, title, Buffer.from(`${text}\n`), '.md');
  }

  private async addGold(
    { gold, settings }: ForeignTask,
    name: string,
    hasProgram: boolean,
  ): Promise<[path: string, files: TreeFile[] | undefined]> {
    if (gold && settings.convention) {
      // EvalAI hands over one file as it is, and scripts look at its ending.
      const content = this.bundle.find(gold);
      const ending = /\.[a-z\d]{1,10}$/i.exec(gold.path)?.[0] ?? '';
      const files = Buffer.isBuffer(content) ? [{ path: gold.path, bytes: content }] : content;
      return [this.place('gold', name, content, ending), files];
    }
    const files = gold ? await this.bundle.tree(gold) : hasProgram ? [NO_REFERENCE] : undefined;
    return [this.place('gold', name, files), files];
  }

  private async sampleOf(
    { solution }: ForeignTask,
    { startingKit }: ForeignPhase,
    gold: string,
  ): Promise<TreeFile[] | undefined> {
    const files = solution && (await this.bundle.tree(solution));
    if (solution && files && isCode(files)) {
      this.notes.add('takes-code', solution.key, 'This solution is code, so it was left out.');
    } else if (solution && files && (this.goldOfSample.get(files) ?? gold) !== gold) {
      const message =
        'It is the sample of a task with other reference data, and was left out here.';
      this.notes.add('not-carried', solution.key, message);
    } else if (files) {
      this.goldOfSample.set(files, gold);
      return files;
    }
    const kit = (startingKit && (await this.bundle.tree(startingKit))) ?? [];
    const zipped = kit.find(({ path }) => path === `${KIT_SAMPLE}.zip`);
    const results = (zipped && (await this.bundle.unpack(zipped))) ?? below(kit, `${KIT_SAMPLE}/`);
    if (results.length === 0 || isCode(results) || this.goldOfSample.has(kit)) return undefined;
    this.goldOfSample.set(kit, gold);
    return results;
  }
}
