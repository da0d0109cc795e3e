import { Column, Entity, Index, ManyToOne, Unique } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Phase } from './phase.js';
import { Row } from './row.js';
import { Team } from './team.js';
import { Track } from './track.js';
import { User } from './user.js';

export const BUDGETS = ['parameters', 'pretrainingTokens', 'steps', 'flops'] as const;
export type Budget = (typeof BUDGETS)[number];

/** What a team says of its own entry. Nothing checks it. */
export interface Declared extends Partial<Record<Budget, number>> {
  paperUrl?: string;
  codeUrl?: string;
  preprocessingOnTrainOnly?: boolean;
  testSetGuidedChoices?: boolean;
}

/** What a team sent. Its status and scores belong to its evaluations. */
@Entity('submissions')
@Index(['teamId', 'phaseId', 'trackId'])
@Unique(['userId', 'phaseId', 'idempotencyKey'])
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

  @Column('json')
  declared!: Declared;

  @Column('boolean')
  isPublic!: boolean;

  @Column('boolean')
  dryRun!: boolean;

  @Column('json')
  files!: StoredFile[];

  @Column('text', { nullable: true })
  idempotencyKey!: string | null;

  /** When the last byte arrived. Quota and the order of ties go by it. */
  @Column('timestamptz')
  receivedAt!: Date;
}
