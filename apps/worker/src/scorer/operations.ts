import type { VersionSource } from '@holdout/backend';
import type { BlobStore, StoredFile } from '@holdout/backend/blobs';
import {
  auditPaths,
  checkSubmission,
  checkPushedWindows,
  decodeTestSet,
  encodeTestSet,
  evaluateSubmission,
  importTestSet,
  leaveOut,
  parseDefinition,
  readExamples,
  sampleSubmission,
  summariseTasks,
  type Definition,
  type ExampleName,
  type Manifest,
  type Outcome,
  type PhaseHistory,
  type Result,
  type TaskSummary,
  type TestSet,
  type TrackDefinition,
} from '@holdout/benchmark';
import { InputError, openUploads, type Limits, type Problem, type Source } from '@holdout/formats';
import { auditTask } from '@holdout/leakage';
import { broughtBack } from '../leakage/brought-back.js';
import { keepReport } from '../leakage/keep-report.js';
import { unsentFiles } from '../leakage/unsent-files.js';

const CACHED_TEST_SETS = 4;

export interface ImportedTestSet {
  blob: string;
  sampleBlob: string;
  seeds: number;
  tasks: TaskSummary[];
  manifest: Manifest;
  leftOut: Record<string, number>;
}

/** The blobs of a phase's test sets: as in `PhaseHistory`, the live one, and the latest, whose split a correction keeps. */
export type StoredPhase = Partial<Record<keyof PhaseHistory | 'live' | 'latest', string>>;

export interface ImportedBenchmark {
  definition: Definition;
  /** One for each phase. */
  testSets: ImportedTestSet[];
  warnings: Problem[];
}

/** What a scorer process does: all the server's work on users' files and hidden labels. */
export class Operations {
  /** In order of last use. */
  private readonly testSets = new Map<string, TestSet>();

  constructor(
    private readonly blobs: BlobStore,
    private readonly limits: Limits,
  ) {}

  async importBenchmark(input: {
    definition: string;
    files: StoredFile[];
    splitKey: Uint8Array;
    /** By the phase's name. */
    stored: Map<string, StoredPhase>;
  }): Promise<ImportedBenchmark> {
    const definition = parseDefinition(input.definition);
    const gold = this.opener(input.files);
    const open = async (blob?: string): Promise<TestSet | undefined> =>
      blob === undefined ? undefined : this.testSet(blob);
    const read: TestSet[] = [];
    const histories: PhaseHistory[] = [];
    const warnings = unsentFiles(auditPaths(definition), input.files);
    for (const phase of definition.phases) {
      const { latest, live, entered, revealed } = input.stored.get(phase.name) ?? {};
      const options = { splitKey: input.splitKey, previous: await open(latest) };
      const imported = await importTestSet(phase, gold, this.limits, options);
      read.push(imported.testSet);
      warnings.push(...imported.warnings);
      if (live)
        warnings.push(...broughtBack(phase.name, await this.testSet(live), imported.testSet));
      histories.push({ entered: await open(entered), revealed: await open(revealed) });
    }
    checkPushedWindows(definition.phases, read, histories);

    const testSets: ImportedTestSet[] = [];
    for (const testSet of read) testSets.push(await this.store(testSet));
    return { definition, testSets, warnings };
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
    dryRun: boolean;
    bases: Result['basis'][];
    planKey: Uint8Array;
  }): Promise<Outcome> {
    const testSet = await this.testSet(input.testSet);
    const sources = input.files.map((file) => this.source(file));
    const bundles = await openUploads(sources, this.limits);
    return input.dryRun
      ? checkSubmission(testSet.manifest, input.track, bundles, this.limits)
      : evaluateSubmission(testSet, input.track, bundles, this.limits, {
          planKey: input.planKey,
          bases: input.bases,
        });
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

  private source({ name, blob }: StoredFile): Source {
    return { name, read: () => this.blobs.read(blob) };
  }

  private async testSet(blob: string): Promise<TestSet> {
    const testSet = this.testSets.get(blob) ?? decodeTestSet(await this.blobs.read(blob));
    this.testSets.delete(blob);
    this.testSets.set(blob, testSet);
    for (const old of [...this.testSets.keys()].slice(0, -CACHED_TEST_SETS)) {
      this.testSets.delete(old);
    }
    return testSet;
  }
}
