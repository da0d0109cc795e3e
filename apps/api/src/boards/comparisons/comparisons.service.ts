import {
  Replicates,
  replicatesKey,
  Scores,
  sliceScoresOf,
  type Evaluation,
  type Spread,
  type Submission,
  type User,
} from '@holdout/backend';
import { gapsOf, unitsFlag, type ResampledScore } from '@holdout/benchmark';
import { quote } from '@holdout/formats';
import type { Part } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { authoriseSealedRead } from '../../benchmarks/results/authorise-sealed-read.js';
import {
  precisionFor,
  releaseComparison,
  viewFor,
  type Resampled,
} from '../../benchmarks/results/release.js';
import { evaluationsOf, type Relationship } from '../../submissions/present-submissions.js';
import { SubmissionsService } from '../../submissions/submissions.service.js';
import type { ComparisonQuery, ComparisonView } from './comparisons.schemas.js';

interface Compared {
  submission: Submission;
  evaluation: Evaluation;
  relationship: Relationship;
}

@Injectable()
export class ComparisonsService {
  constructor(
    private readonly db: DataSource,
    private readonly submissions: SubmissionsService,
  ) {}

  async compare(query: ComparisonQuery, caller: User | undefined): Promise<ComparisonView> {
    const { statistic, version } = query;
    const [a, b] = [
      await this.side(query.a, caller, version),
      await this.side(query.b, caller, version),
    ];
    if (a.evaluation.testSetId !== b.evaluation.testSetId) {
      const detail =
        `One was scored on ${testSetOf(a)} and the other on ${testSetOf(b)}. ` +
        'A paired test needs the same examples and labels.';
      throw new ApiError(409, 'different-test-sets', detail);
    }
    if (a.submission.trackId !== b.submission.trackId) {
      const detail = 'They entered different tracks, so their scores average different tasks.';
      throw new ApiError(409, 'different-tracks', detail);
    }
    const { phase } = a.submission;
    await authoriseSealedRead(
      this.db.manager,
      caller,
      phase.benchmark.slug,
      phase,
      query,
      'comparison',
    );
    const view = viewFor(
      phase,
      a.evaluation.testSet,
      [a, b].every(({ submission }) => submission.revealedIn !== null),
      query,
      a.relationship === 'organiser',
    );
    const comparison = releaseComparison(
      view,
      await this.spreads(a, view.part),
      await this.spreads(b, view.part),
      statistic,
    );
    if (!comparison)
      throw new ApiError(409, 'sealed', 'These scores are sealed until a reveal releases both.');
    const { tasks } = a.evaluation.testSet;
    const named = ({ submission: { id, name } }: Compared): ComparisonView['a'] => ({ id, name });
    return {
      a: named(a),
      b: named(b),
      statistic,
      version: a.evaluation.testSet.version,
      basis: view.basis,
      ...unitsFlag(tasks.filter(({ name }) => Object.hasOwn(comparison.tasks, name))),
      precision: precisionFor(view, a.evaluation.testSet, a.submission.track.name),
      ...comparison,
      ...gapsOf(comparison),
    };
  }

  private async side(id: string, caller: User | undefined, version?: number): Promise<Compared> {
    const { submission, relationship } = await this.submissions.visible(id, caller);
    const [evaluation] = await evaluationsOf(this.db.manager, [submission], relationship, version);
    if (evaluation.status === 'scored') return { submission, evaluation, relationship };
    const detail = `Submission ${id} is ${evaluation.status}. Only scored ones can be compared.`;
    throw new ApiError(409, 'not-scored', detail);
  }

  private async spreads({ evaluation }: Compared, part: Part): Promise<Resampled> {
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

const testSetOf = ({ evaluation, submission: { phase } }: Compared): string =>
  `version ${evaluation.testSet.version} of ${quote(phase.benchmark.slug)}, phase ${quote(phase.name)}`;
