import type { BlobStore, StoredFile } from '@holdout/backend/blobs';
import {
  checkSubmission,
  checkPushedWindows,
  decodeTestSet,
  encodeTestSet,
  evaluateSubmission,
  importTestSet,
  parseDefinition,
  sampleSubmission,
  summariseTasks,
  type Definition,
  type Manifest,
  type Outcome,
  type PhaseHistory,
  type Result,
  type TaskSummary,
  type TestSet,
  type TrackDefinition,
} from '@holdout/benchmark';
import { openUploads, type Limits, type Problem, type Source } from '@holdout/formats';

const CACHED_TEST_SETS = 4;

export interface ImportedTestSet {
  blob: string;
  sampleBlob: string;
  seeds: number;
  tasks: TaskSummary[];
  manifest: Manifest;
}

/** The blobs of a phase's test sets: as in `PhaseHistory`, and the latest, whose split a correction keeps. */
export type StoredPhase = Partial<Record<keyof PhaseHistory | 'latest', string>>;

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
    const gold = (path: string): Source => {
      const file = input.files.find(({ name }) => name === path);
      if (!file) throw new Error('The API accepted a push without all its gold files');
      return this.source(file);
    };
    const open = async (blob?: string): Promise<TestSet | undefined> =>
      blob === undefined ? undefined : this.testSet(blob);
    const read = [];
    const histories: PhaseHistory[] = [];
    for (const phase of definition.phases) {
      const { latest, entered, revealed } = input.stored.get(phase.name) ?? {};
      const options = { splitKey: input.splitKey, previous: await open(latest) };
      read.push(await importTestSet(phase, gold, this.limits, options));
      histories.push({ entered: await open(entered), revealed: await open(revealed) });
    }
    checkPushedWindows(
      definition.phases,
      read.map(({ testSet }) => testSet),
      histories,
    );

    const testSets: ImportedTestSet[] = [];
    for (const { testSet } of read) {
      const { manifest } = testSet;
      const { blob } = await this.blobs.put([encodeTestSet(testSet)]);
      const { blob: sampleBlob } = await this.blobs.put([await sampleSubmission(manifest)]);
      testSets.push({
        blob,
        sampleBlob,
        seeds: manifest.seeds,
        tasks: summariseTasks(manifest),
        manifest,
      });
    }
    return { definition, testSets, warnings: read.flatMap(({ warnings }) => warnings) };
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
