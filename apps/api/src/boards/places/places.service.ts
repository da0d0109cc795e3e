import {
  liveTestSet,
  trackIn,
  type Submission,
  type TestSetVersion,
  type User,
} from '@holdout/backend';
import { isListed } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { LeaderboardService } from '../leaderboard/leaderboard.service.js';
import { boardView } from '../../benchmarks/results/release.js';
import { evaluationsOf, presentSubmissions } from '../../submissions/present-submissions.js';
import { SubmissionsService } from '../../submissions/submissions.service.js';
import { badge } from './badge.js';
import type { Place, PlaceQuery } from './places.schemas.js';

const PLACE = `
  SELECT st.ranks[at] AS rank, cardinality(st.ranks) AS of, st.scope AS entries,
         CASE WHEN st.best_ranks[at] IS NOT NULL
              THEN ARRAY[st.best_ranks[at], st.worst_ranks[at]] END AS "rankRange"
  FROM standings st, evaluations e, array_position(st.evaluation_ids, e.id) AS at
  WHERE st.board_id = $1 AND st.sort = 'median' AND st.scope IN ('best', 'all')
    AND e.submission_id = $2 AND e.test_set_id = $3 AND at IS NOT NULL
  ORDER BY st.scope = 'best' DESC LIMIT 1`;

@Injectable()
export class PlacesService {
  constructor(
    private readonly db: DataSource,
    private readonly submissions: SubmissionsService,
    private readonly leaderboard: LeaderboardService,
  ) {}

  async place(
    id: string,
    caller: User | undefined,
    { version, basis }: PlaceQuery,
  ): Promise<Place> {
    const { submission, relationship } = await this.submissions.visible(id, caller);
    if (version === undefined) return this.placeOf(submission, basis);
    const [{ testSet }] = await evaluationsOf(this.db.manager, [submission], relationship, version);
    return this.placeOf(submission, basis, testSet);
  }

  /** A badge shows what a stranger would see, whoever asks for it. */
  async badge(id: string): Promise<string> {
    const { submission, relationship } = await this.submissions.visible(id, undefined);
    const place = await this.placeOf(submission);
    const [shown] = await presentSubmissions(this.db.manager, [submission], relationship, {
      breakdowns: 'false',
    });
    return badge(submission.phase.benchmark.title, shown, place);
  }

  private async placeOf(
    submission: Submission,
    basis?: PlaceQuery['basis'],
    asked?: TestSetVersion,
  ): Promise<Place> {
    const { id, phase, track } = submission;
    const testSet = asked ?? (await liveTestSet(this.db.manager, phase));
    const view = boardView(phase, testSet, { basis });
    if (view.isSealed || !isListed(submission) || !trackIn(testSet, track.name))
      return { place: null };
    const board = await this.leaderboard.rankedBoard({ testSet, track }, view.kind);
    const places = await this.db.query<Place['place'][]>(PLACE, [board.id, id, testSet.id]);
    return { place: places.at(0) ?? null };
  }
}
