import {
  Replicates,
  Scores,
  SUITE,
  type Evaluation,
  type Part,
  type Submission,
  type User,
} from '@holdout/backend';
import type { Spread } from '@holdout/benchmark';
import { quote } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { ApiError } from '../http/api-error.js';
import { permitLook } from '../results/permit-look.js';
import { releaseComparison, viewOf } from '../results/release.js';
import { evaluationsOf } from '../submissions/present-submissions.js';
import { SubmissionsService } from '../submissions/submissions.service.js';
import type { ComparisonQuery, ComparisonView } from './comparisons.schemas.js';

interface Side {
  submission: Submission;
  evaluation: Evaluation;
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
    await permitLook(this.db.manager, caller, phase.benchmark.slug, phase, query, 'comparison');
    const view = viewOf(
      phase,
      [a, b].every(({ submission }) => submission.revealedIn !== null),
      query,
    );
    const comparison = releaseComparison(
      view,
      await this.spreads(a, view.part),
      await this.spreads(b, view.part),
      statistic,
    );
    if (!comparison)
      throw new ApiError(409, 'sealed', 'These scores are sealed until a reveal releases both.');
    const named = ({ submission: { id, name } }: Side): ComparisonView['a'] => ({ id, name });
    return {
      a: named(a),
      b: named(b),
      statistic,
      version: a.evaluation.testSet.version,
      basis: view.basis,
      ...comparison,
    };
  }

  private async side(id: string, caller: User | undefined, version?: number): Promise<Side> {
    const { submission, standing } = await this.submissions.visible(id, caller);
    const [evaluation] = await evaluationsOf(this.db.manager, [submission], standing, version);
    if (evaluation.status === 'scored') return { submission, evaluation };
    const detail = `Submission ${id} is ${evaluation.status}. Only scored ones can be compared.`;
    throw new ApiError(409, 'not-scored', detail);
  }

  private async spreads({ evaluation }: Side, part: Part): Promise<Spread[]> {
    const key = { evaluationId: evaluation.id, part };
    const { spreads } = await this.db.manager.findOneByOrFail(Scores, key);
    const rows = await this.db.manager.findBy(Replicates, key);
    const stored = new Map(rows.map(({ task, deviations }) => [task, deviations]));
    return spreads.map((spread) => ({
      ...spread,
      replicates: stored.get(spread.task ?? SUITE) as Float32Array,
    }));
  }
}

const testSetOf = ({ evaluation, submission: { phase } }: Side): string =>
  `version ${evaluation.testSet.version} of ${quote(phase.benchmark.slug)}, phase ${quote(phase.name)}`;
