import type { BlobStore, StoredFile } from '@holdout/backend/blobs';
import {
  checkSubmission,
  decodeTestSet,
  encodeTestSet,
  evaluateSubmission,
  importTestSet,
  parseDefinition,
  summariseTasks,
  type Definition,
  type Manifest,
  type Outcome,
  type TaskSummary,
  type TestSet,
  type TrackDefinition,
} from '@holdout/benchmark';
import { openUploads, type Limits, type Problem, type Source } from '@holdout/formats';

const CACHED_TEST_SETS = 4;

export interface ImportedTestSet {
  blob: string;
  seeds: number;
  tasks: TaskSummary[];
  manifest: Manifest;
}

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
  }): Promise<ImportedBenchmark> {
    const definition = parseDefinition(input.definition);
    const gold = (path: string): Source => {
      const file = input.files.find(({ name }) => name === path);
      if (!file) throw new Error('The API accepted a push without all its gold files');
      return this.source(file);
    };
    const imported: ImportedBenchmark = { definition, testSets: [], warnings: [] };
    for (const phase of definition.phases) {
      const { testSet, warnings } = await importTestSet(phase, gold, this.limits);
      const { blob } = await this.blobs.put([encodeTestSet(testSet)]);
      const { manifest } = testSet;
      imported.testSets.push({
        blob,
        seeds: phase.seeds,
        tasks: summariseTasks(manifest),
        manifest,
      });
      imported.warnings.push(...warnings);
    }
    return imported;
  }

  async evaluate(input: {
    testSet: string;
    track: TrackDefinition;
    files: StoredFile[];
    dryRun: boolean;
    planKey: Uint8Array;
  }): Promise<Outcome> {
    const testSet = await this.testSet(input.testSet);
    const sources = input.files.map((file) => this.source(file));
    const bundles = await openUploads(sources, this.limits);
    return input.dryRun
      ? checkSubmission(testSet.manifest, input.track, bundles, this.limits)
      : evaluateSubmission(testSet, input.track, bundles, this.limits, { planKey: input.planKey });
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
