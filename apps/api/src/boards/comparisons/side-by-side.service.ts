import {
  Replicates,
  replicatesKey,
  Scores,
  sliceScoresOf,
  trackIn,
  type Evaluation,
  type Spread,
  type Submission,
  type TestSetVersion,
  type User,
} from '@holdout/backend';
import type { ResampledScore, Result } from '@holdout/benchmark';
import { quote, toldApart, type TestSetFacts } from '@holdout/formats';
import type { Part, View } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { ApiError, notFound } from '../../platform/http/api-error.js';
import { authoriseSealedRead } from '../../benchmarks/results/authorise-sealed-read.js';
import { precisionFor, viewFor, type Resampled } from '../../benchmarks/results/release.js';
import type { ScoreQuery } from '../../benchmarks/results/results.schemas.js';
import { evaluationsOf, type Relationship } from '../../submissions/present-submissions.js';
import { SubmissionsService } from '../../submissions/submissions.service.js';

interface Found {
  submission: Submission;
  evaluation: Evaluation;
  relationship: Relationship;
}

/** Entries of one test set and track. Their `scores` are as stored: release them through the `view`. */
export interface SideBySide {
  view: View;
  testSet: TestSetVersion;
  facts: TestSetFacts & Pick<Result, 'precision'>;
  entries: { submission: Submission; scores: Resampled }[];
}

export const sealedUntilReveal = (): ApiError =>
  new ApiError(
    409,
    'sealed',
    'These scores are sealed until a reveal releases those of each entry.',
  );

/** Opens entries that are to be read against each other, in a comparison or a table. */
@Injectable()
export class SideBySideService {
  constructor(
    private readonly db: DataSource,
    private readonly submissions: SubmissionsService,
  ) {}

  /** `at` says in the audit log where sealed scores were read. With a `slug`, all must be of that benchmark. */
  async open(
    ids: string[],
    caller: User | undefined,
    query: ScoreQuery,
    { at, slug }: { at: string; slug?: string },
  ): Promise<SideBySide> {
    const found: Found[] = [];
    for (const id of ids) found.push(await this.find(id, caller, query.version, slug));
    const [first] = found;
    for (const other of found) requireAlike(first, other);
    const { phase, track } = first.submission;
    const { testSet } = first.evaluation;
    await authoriseSealedRead(this.db.manager, caller, phase.benchmark.slug, phase, query, at);
    const isRevealed = found.every(({ submission }) => submission.revealedIn !== null);
    const view = viewFor(phase, testSet, isRevealed, query, first.relationship === 'organiser');
    const entries = [];
    for (const one of found) {
      entries.push({ submission: one.submission, scores: await this.scoresOf(one, view.part) });
    }
    const { version } = testSet;
    const entered = trackIn(testSet, track.name)?.tasks ?? [];
    const facts: SideBySide['facts'] = {
      title: phase.benchmark.title,
      phase: phase.name,
      track: track.name,
      version: version === 1 && phase.liveVersion === 1 ? undefined : version,
      basis: view.basis,
      provisional: view.isProvisional,
      unsealed: view.kind === 'sealed' || view.isUnrounded,
      tasks: testSet.tasks.filter(({ name }) => entered.includes(name)),
      seeds: testSet.seeds,
      precision: precisionFor(view, testSet, track.name),
    };
    return { view, testSet, facts, entries };
  }

  private async find(id: string, caller?: User, version?: number, slug?: string): Promise<Found> {
    const { submission, relationship } = await this.submissions.visible(id, caller);
    if (slug !== undefined && submission.phase.benchmark.slug !== slug) {
      throw notFound('submission to this benchmark', id);
    }
    const [evaluation] = await evaluationsOf(this.db.manager, [submission], relationship, version);
    if (evaluation.status === 'scored') return { submission, evaluation, relationship };
    const detail = `Submission ${id} is ${evaluation.status}. Only scored ones can be compared.`;
    throw new ApiError(409, 'not-scored', detail);
  }

  private async scoresOf({ evaluation }: Found, part: Part): Promise<Resampled> {
    const key = { evaluationId: evaluation.id, part };
    const { result, spreads } = await this.db.manager.findOneByOrFail(Scores, key);
    const rows = await this.db.manager.findBy(Replicates, key);
    const stored = new Map(rows.map(({ task, deviations }) => [task, deviations]));
    const resampled = (spread: Spread): ResampledScore => ({
      ...spread,
      replicates: stored.get(replicatesKey(spread.task)) as Float32Array,
    });
    const slices = await sliceScoresOf(this.db.manager, [evaluation]);
    return {
      result,
      whole: spreads.map(resampled),
      slices: slices(evaluation.id, part).flatMap(({ slice, spread }) =>
        spread ? { slice, resampled: resampled(spread) } : [],
      ),
    };
  }
}

function requireAlike(a: Found, b: Found): void {
  const [first, second] = toldApart(
    [quote(a.submission.name), quote(b.submission.name)],
    (at) => [a, b][at].submission.id,
  );
  if (a.evaluation.testSetId !== b.evaluation.testSetId) {
    const detail =
      `${first} was scored on ${testSetOf(a)} and ${second} on ${testSetOf(b)}. ` +
      'A paired test needs the same examples and labels.';
    throw new ApiError(409, 'different-test-sets', detail);
  }
  if (a.submission.trackId !== b.submission.trackId) {
    const detail = `${first} and ${second} entered different tracks, so their scores average different tasks.`;
    throw new ApiError(409, 'different-tracks', detail);
  }
}

const testSetOf = ({ evaluation, submission: { phase } }: Found): string =>
  `version ${evaluation.testSet.version} of ${quote(phase.benchmark.slug)}, phase ${quote(phase.name)}`;
