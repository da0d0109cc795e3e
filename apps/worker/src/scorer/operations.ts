import type { VersionSource } from '@holdout/backend';
import { FileBatch, StorageError, type BlobStore, type StoredFile } from '@holdout/backend/blobs';
import {
  auditPaths,
  checkPage,
  checkSubmission,
  convertBundle,
  decodeTestSet,
  encodeTestSet,
  evaluateSubmission,
  filesOfTrack,
  finderInDownload,
  finderInTestSet,
  importTestSet,
  leaveOut,
  pagePaths,
  parseDefinition,
  propose,
  readExamples,
  SampleError,
  sampleSubmission,
  summariseTasks,
  type Conversion,
  type Definition,
  type ExampleName,
  type Manifest,
  type Outcome,
  type ProgramLog,
  type Proposal,
  type ProposalChoices,
  type ReadingOptions,
  type Result,
  type TaskSummary,
  type TestSet,
  type TrackDefinition,
} from '@holdout/benchmark';
import {
  InputError,
  openUploads,
  packTree,
  type Bundle,
  type Limits,
  type Problem,
  type Source,
} from '@holdout/formats';
import { auditTask } from '@holdout/leakage';
import type { Comparison, MissingComparison } from '@holdout/rules';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { broughtBack } from './brought-back.js';
import { keepReport } from './keep-report.js';
import { programOptions, type Programs } from './programs.js';
import { unsentFiles } from './unsent-files.js';

const CACHED_TEST_SETS = 4;
const READS_AT_ONCE = 16;
const SHARED_UPLOAD_MS = 10_000;

export interface ImportedTestSet {
  blob: string;
  sampleBlob: string;
  seeds: number;
  tasks: TaskSummary[];
  manifest: Manifest;
  leftOut: Record<string, number>;
}

/** The blobs of a phase's live test set and of its latest, whose split a correction keeps. */
export type StoredPhase = Record<'live' | 'latest', string>;

export interface ImportedBenchmark extends Logged {
  definition: Definition;
  /** One for each phase. */
  testSets: ImportedTestSet[];
  warnings: Problem[];
}

interface StoredProposal {
  slug: string;
  hasClasses: boolean;
  files: StoredFile[];
  report: Omit<StoredFile, 'name'>;
}

/** A program failed on its sample. */
export interface FailedSample extends Logged {
  problems: Problem[];
}

/** What programs print leaves the scorer only as an encrypted blob. */
interface Logged {
  programLogBlob: string | null;
}

/** What a scorer process does: all the server's work on users' files and hidden labels. */
export class Operations {
  private readonly testSets = new LRUCache<string, TestSet>({ max: CACHED_TEST_SETS });
  /** The last upload to all tracks, kept open for its next track. */
  private readonly shared = new LRUCache<string, Bundle[]>({
    max: 1,
    ttl: SHARED_UPLOAD_MS,
    ttlAutopurge: true,
  });

  constructor(
    private readonly blobs: BlobStore,
    private readonly limits: Limits,
    private readonly programs: Programs,
  ) {}

  /** Why this process cannot use the blob store, or null if it can. */
  async storeProblem(): Promise<string | null> {
    try {
      await this.blobs.storage.check();
      return null;
    } catch (error) {
      if (error instanceof StorageError) return error.message;
      throw error;
    }
  }

  async importBenchmark(input: {
    definition: string;
    files: StoredFile[];
    splitKey: Uint8Array;
    /** By the phase's name. */
    stored: Map<string, StoredPhase>;
    environments: string[];
  }): Promise<ImportedBenchmark | FailedSample> {
    const definition = parseDefinition(input.definition);
    const gold = this.opener(input.files);
    const read: TestSet[] = [];
    const logs: ProgramLog[] = [];
    const warnings = unsentFiles(auditPaths(definition), input.files);
    for (const phase of definition.phases) {
      const stored = input.stored.get(phase.name);
      const options = {
        splitKey: input.splitKey,
        previous: stored && (await this.testSet(stored.latest)),
        ...programOptions(this.programs, input.environments),
      };
      const imported = await importTestSet(phase, gold, this.limits, options).catch(
        (error: unknown) => {
          if (error instanceof SampleError) return error;
          throw error;
        },
      );
      if (imported instanceof SampleError) {
        return { problems: imported.problems, ...(await this.storeLogs(imported.programLogs)) };
      }
      const { testSet, warnings: own, programLogs } = imported;
      logs.push(...programLogs);
      read.push(testSet);
      warnings.push(...own);
      if (stored)
        warnings.push(...broughtBack(phase.name, await this.testSet(stored.live), testSet));
    }

    for (const path of pagePaths(definition)) {
      // A version that stays live until a switch is as hidden as the new one.
      const live = await Promise.all(
        [...input.stored.values()].map((one) => this.testSet(one.live)),
      );
      await checkPage(gold(path), [...read, ...live], this.limits);
    }

    const testSets: ImportedTestSet[] = [];
    for (const testSet of read) testSets.push(await this.store(testSet));
    return { definition, testSets, warnings, ...(await this.storeLogs(logs)) };
  }

  /** Stores each file of the benchmark as a push would send it: a folder as a zip. */
  async convertBundle(input: {
    file: StoredFile;
    slug?: string;
  }): Promise<Omit<Conversion, 'files'> & { files: StoredFile[] }> {
    const conversion = await convertBundle(this.source(input.file), this.limits, input.slug);
    const files = await FileBatch.store(this.blobs, async (batch) => {
      for (const [name, content] of conversion.files)
        await batch.add(name, [Buffer.isBuffer(content) ? content : await packTree(content)]);
    });
    return { ...conversion, files };
  }

  /** Stores each file that the proposal wrote, and its report, which quotes the upload. */
  async propose(input: {
    files: StoredFile[];
    choices: ProposalChoices;
  }): Promise<Omit<Proposal, 'files' | 'report'> & StoredProposal> {
    const upload = input.files.map((file) => this.source(file));
    const { report, files: written, ...rest } = await propose(upload, input.choices, this.limits);
    const files = await FileBatch.store(this.blobs, async (batch) => {
      for (const { path, bytes } of written) await batch.add(path, [bytes]);
    });
    const stored = await this.blobs.put([Buffer.from(JSON.stringify(report))]);
    const { slug = '' } = report.choices;
    return { ...rest, slug, hasClasses: report.classes.length > 0, files, report: stored };
  }

  /** Looks for the labels of some test sets in another, or in a download. */
  async compareLabels({ shown, download, hidden }: MissingComparison): Promise<Comparison[]> {
    const find =
      download === undefined
        ? finderInTestSet(await this.testSet(shown))
        : await finderInDownload(this.source({ name: download, blob: shown }), this.limits);
    const found: Comparison[] = [];
    // One at a time, so that a benchmark with many versions needs the memory of a few.
    for (const blob of hidden)
      found.push({ shown, hidden: blob, matches: await find(await this.testSet(blob)) });
    return found;
  }

  async leaveOut(input: { testSet: string; examples: ExampleName[] }): Promise<ImportedTestSet> {
    return this.store(leaveOut(await this.testSet(input.testSet), input.examples));
  }

  /** Stores one task's report. */
  async auditLeakage(input: {
    testSet: string;
    source: VersionSource;
    phase: string;
    task: string;
  }): Promise<{ blob: string; warnings: Problem[] }> {
    const { definition, files, goldOf } = input.source;
    const phase = parseDefinition(definition).phases.find(({ name }) => name === input.phase);
    const task = phase?.tasks.find(({ name }) => name === input.task);
    if (!phase || !task) throw new Error("A version's definition lacks one of its tasks");
    const unsent = unsentFiles(auditPaths({ phases: [{ ...phase, tasks: [task] }] }), files);
    if (unsent.length > 0) throw new InputError(unsent);

    const testSet = await this.testSet(input.testSet);
    const examples = await readExamples(task, testSet, this.opener(files), this.limits);
    const report = keepReport(examples, await auditTask(examples), goldOf);
    const { blob } = await this.blobs.put([Buffer.from(JSON.stringify(report))]);
    return { blob, warnings: examples.warnings };
  }

  async evaluate(input: {
    testSet: string;
    track: TrackDefinition;
    files: StoredFile[];
    allTracks: boolean;
    reading: ReadingOptions;
    dryRun: boolean;
    bases: Result['basis'][];
    planKey: Uint8Array;
    environments: string[];
  }): Promise<Omit<Outcome, 'programLogs'> & Logged> {
    const testSet = await this.testSet(input.testSet);
    const bundles = input.allTracks
      ? filesOfTrack(await this.openShared(input.files), testSet.manifest.tasks, input.track)
      : await this.open(input.files);
    const { programLogs, ...outcome } = await (input.dryRun
      ? checkSubmission(testSet.manifest, input.track, bundles, this.limits, input.reading)
      : evaluateSubmission(testSet, input.track, bundles, this.limits, {
          ...input.reading,
          planKey: input.planKey,
          bases: input.bases,
          ...programOptions(this.programs, input.environments),
        }));
    return { ...outcome, ...(await this.storeLogs(programLogs)) };
  }

  /** Opening reads every file, so they are fetched several at a time first. */
  private async open(files: StoredFile[]): Promise<Bundle[]> {
    const limit = pLimit(READS_AT_ONCE);
    const fetched = files.map(async (file): Promise<Source> => {
      const source = this.source(file);
      const bytes = await limit(() => source.read());
      return { ...source, read: () => Promise.resolve(bytes) };
    });
    const sources = await Promise.all(fetched).finally(() => limit.clearQueue());
    return openUploads(sources, this.limits);
  }

  private async openShared(files: StoredFile[]): Promise<Bundle[]> {
    const key = JSON.stringify(files);
    const bundles = this.shared.get(key) ?? (await this.open(files));
    this.shared.set(key, bundles);
    return bundles;
  }

  private async storeLogs(logs: ProgramLog[]): Promise<Logged> {
    const telling = logs.filter(({ stdout, stderr, error }) => stdout || stderr || error);
    if (telling.length === 0) return { programLogBlob: null };
    const { blob } = await this.blobs.put([Buffer.from(JSON.stringify(telling))]);
    return { programLogBlob: blob };
  }

  private async store(testSet: TestSet): Promise<ImportedTestSet> {
    const { manifest } = testSet;
    const { blob } = await this.blobs.put([encodeTestSet(testSet)]);
    const { blob: sampleBlob } = await this.blobs.put([await sampleSubmission(manifest)]);
    const tasks = summariseTasks(manifest);
    return { blob, sampleBlob, seeds: manifest.seeds, tasks, manifest, leftOut: testSet.leftOut() };
  }

  private opener(files: StoredFile[]): (path: string) => Source {
    return (path) => {
      const file = files.find(({ name }) => name === path);
      if (!file) throw new Error('The API accepted a push without all its gold files');
      return this.source(file);
    };
  }

  private source({ name, blob }: Omit<StoredFile, 'bytes'>): Source {
    // Other files need the memory.
    this.shared.clear();
    return { name, read: () => this.blobs.read(blob) };
  }

  private async testSet(blob: string): Promise<TestSet> {
    const testSet = this.testSets.get(blob) ?? decodeTestSet(await this.blobs.read(blob));
    this.testSets.set(blob, testSet);
    return testSet;
  }
}
