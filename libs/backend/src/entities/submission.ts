import type { ReadingOptions } from '@holdout/benchmark';
import type { Answers, Declared } from '@holdout/rules';
import { Column, Entity, Index, ManyToOne, Unique } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Phase } from './phase.js';
import { Row } from './row.js';
import { Team } from './team.js';
import { Track } from './track.js';
import { User } from './user.js';

export { BUDGETS, type Budget, type Declared } from '@holdout/rules';

/** What a team sent. Its status and scores belong to its evaluations. See also `EntryState`. */
@Entity('submissions')
@Index(['teamId', 'phaseId', 'trackId'])
@Index(['phaseId', 'receivedAt'])
@Index(['phaseId', 'anonymousUntil'], { where: 'anonymous_until IS NOT NULL' })
@Unique(['userId', 'phaseId', 'idempotencyKey', 'trackId'])
export class Submission extends Row {
  @Column('uuid')
  teamId!: string;

  @ManyToOne(() => Team, { nullable: false })
  team!: Team;

  @Column('uuid')
  phaseId!: string;

  @ManyToOne(() => Phase, { nullable: false })
  phase!: Phase;

  @Column('uuid')
  trackId!: string;

  @ManyToOne(() => Track, { nullable: false })
  track!: Track;

  @Column('uuid')
  userId!: string;

  @ManyToOne(() => User, { nullable: false })
  user!: User;

  /** The team's members at receipt. The quota that it spent follows each to their next team. */
  @Column('uuid', { array: true })
  @Index({ type: 'gin' })
  memberIds!: string[];

  @Column('text')
  name!: string;

  @Column('text', { default: '' })
  description!: string;

  @Column('json')
  declared!: Declared;

  /** To the organiser's fields. */
  @Column('json', { default: {} })
  answers!: Answers;

  @Column('boolean')
  isPublic!: boolean;

  /** Until then, nothing public ties it to its team. */
  @Column('timestamptz', { nullable: true })
  anonymousUntil!: Date | null;

  @Column('boolean', { default: false })
  ranksApart!: boolean;

  @Column('text', { nullable: true })
  recordedTeamName!: string | null;

  @Column('uuid', { array: true, nullable: true })
  recordedMemberIds!: string[] | null;

  /** An organiser's point of reference, outside teams, quotas and deadlines. */
  @Column('boolean', { default: false })
  isBaseline!: boolean;

  @Column('timestamptz', { nullable: true })
  withdrawnAt!: Date | null;

  /** The organiser's reason. */
  @Column('text', { nullable: true })
  disqualifiedFor!: string | null;

  /** When its team made it the final entry. Of merged teams' choices, the later one stands. */
  @Column('timestamptz', { nullable: true })
  chosenAt!: Date | null;

  @Column('integer', { nullable: true })
  revealedIn!: number | null;

  @Column('boolean', { default: false })
  revealedAsFinal!: boolean;

  @Column('integer', { array: true, default: '{}' })
  finalIn!: number[];

  @Column('boolean')
  dryRun!: boolean;

  @Column('json')
  files!: StoredFile[];

  /** Its upload was sent for all tracks, so only the files that name this track's tasks are its own. */
  @Column('boolean', { default: false })
  allTracks!: boolean;

  /** The column that its team chose. Every rescoring reads the same one. */
  @Column('json', { default: {} })
  reading!: ReadingOptions;

  @Column('text', { nullable: true })
  idempotencyKey!: string | null;

  /** When the last byte arrived. Quota and the order of ties go by it. */
  @Column('timestamptz')
  receivedAt!: Date;
}
