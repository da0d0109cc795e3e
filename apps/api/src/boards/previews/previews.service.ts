import { formatInterval, formatScore, hasInterval } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { findBoardContext } from '../../benchmarks/phases/board-context.js';
import { scoreQuery } from '../../benchmarks/results/results.schemas.js';
import { canSee } from '../../platform/access/visibility.js';
import type { FindPreview, LinkPreview } from '../../platform/web/link-preview.js';
import { presentSubmissions } from '../../submissions/present-submissions.js';
import type { SubmissionView } from '../../submissions/submissions.schemas.js';
import { SubmissionsService } from '../../submissions/submissions.service.js';

const NAMED_TASKS = 10;

/** A citation's address names these, and its preview must show the same score as its page. */
const entryQuery = scoreQuery.pick({ basis: true, version: true });

/** Previews of links hold what a visitor could read, whoever asks for the page. */
@Injectable()
export class PreviewsService {
  constructor(
    private readonly db: DataSource,
    private readonly submissions: SubmissionsService,
  ) {}

  readonly find: FindPreview = async ({ slug, id }, query) => {
    if (slug !== undefined) return this.ofBenchmark(slug);
    return id === undefined ? undefined : this.ofEntry(id, query);
  };

  /** It names no leader, since chats keep a preview long after the board has moved on. */
  private async ofBenchmark(slug: string): Promise<LinkPreview | undefined> {
    const { manager } = this.db;
    if (!(await canSee(manager, undefined, slug))) return undefined;
    const { benchmark, testSet } = await findBoardContext(manager, slug, {});
    const names = testSet.tasks.map(({ name }) => name);
    const tasks =
      names.length > NAMED_TASKS
        ? `${names.length} tasks`
        : new Intl.ListFormat('en-GB').format(names);
    return {
      title: benchmark.title,
      description: `A leaderboard for ${tasks}, scored against hidden labels.`,
      feed: `/api/v1/benchmarks/${slug}/feed.atom`,
    };
  }

  private async ofEntry(id: string, query: unknown): Promise<LinkPreview> {
    const { submission, relationship } = await this.submissions.visible(id, undefined);
    const [entry] = await presentSubmissions(this.db.manager, [submission], relationship, {
      ...entryQuery.parse(query),
      breakdowns: 'false',
    });
    return {
      title: `${entry.name} · ${submission.phase.benchmark.title}`,
      description: describeEntry(entry),
    };
  }
}

function describeEntry({ baseline, shownAs, phase, track, late, result }: SubmissionView): string {
  const whose = `${baseline ? 'A baseline' : `An entry by ${shownAs}`} in phase ${phase}, track ${track}.`;
  if (!result) return `${whose} Its score is not shown.`;
  const { score, precision, version, basis, tasks } = result;
  const interval = hasInterval(score)
    ? `95% interval ${formatInterval(score.interval, precision)}`
    : 'no interval';
  const sentences = [
    whose,
    `Median score ${formatScore(score.median, precision)}, ${interval}, on version ${version} of the test set.`,
    basis === 'public' && 'Provisional: scored on the public part.',
    hasInterval(score) && score.intervalUnreliable && 'The interval is unreliable.',
    Object.values(tasks).some(({ selfReported }) => selfReported) &&
      'Language-modelling scores are self-reported.',
    late && 'It came late and is not ranked.',
  ];
  return sentences.filter(Boolean).join(' ');
}
