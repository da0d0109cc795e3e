import { Replicates, SUITE, type Evaluation, type User } from '@holdout/backend';
import { compareSpreads, type Spread } from '@holdout/benchmark';
import { quote } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { ApiError } from '../http/api-error.js';
import { release } from '../results/release.js';
import { SubmissionsService } from '../submissions/submissions.service.js';
import type { ComparisonQuery, ComparisonView } from './comparisons.schemas.js';

@Injectable()
export class ComparisonsService {
  constructor(
    private readonly db: DataSource,
    private readonly submissions: SubmissionsService,
  ) {}

  async compare(query: ComparisonQuery, caller: User | undefined): Promise<ComparisonView> {
    const [a, b] = [await this.scored(query.a, caller), await this.scored(query.b, caller)];
    if (a.testSetId !== b.testSetId) {
      const detail =
        `One was scored on ${testSetOf(a)} and the other on ${testSetOf(b)}. ` +
        'A paired test needs the same examples and labels.';
      throw new ApiError(409, 'different-test-sets', detail);
    }
    if (a.submission.trackId !== b.submission.trackId) {
      const detail = 'They entered different tracks, so their scores average different tasks.';
      throw new ApiError(409, 'different-tracks', detail);
    }
    const { statistic } = query;
    const comparison = compareSpreads(await this.spreads(a), await this.spreads(b), statistic);
    const side = ({ submission: { id, name } }: Evaluation): ComparisonView['a'] => ({ id, name });
    return { a: side(a), b: side(b), statistic, ...release(a.submission.phase, comparison) };
  }

  private async scored(id: string, caller: User | undefined): Promise<Evaluation> {
    const { evaluation } = await this.submissions.visible(id, caller);
    if (evaluation.status === 'scored') return evaluation;
    const detail = `Submission ${id} is ${evaluation.status}. Only scored ones can be compared.`;
    throw new ApiError(409, 'not-scored', detail);
  }

  private async spreads({ id, spreads }: Evaluation): Promise<Spread[]> {
    const rows = await this.db.manager.findBy(Replicates, { evaluationId: id });
    const stored = new Map(rows.map(({ task, deviations }) => [task, deviations]));
    return spreads.map((spread) => ({
      ...spread,
      replicates: stored.get(spread.task ?? SUITE) as Float32Array,
    }));
  }
}

const testSetOf = ({ testSet, submission: { phase } }: Evaluation): string =>
  `version ${testSet.version} of ${quote(phase.benchmark.slug)}, phase ${quote(phase.name)}`;
