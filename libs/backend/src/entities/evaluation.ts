import type { Outcome, Result, Spread } from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import { Check, Column, Entity, Index, ManyToOne, Unique } from 'typeorm';
import { Job } from './job.js';
import { Submission } from './submission.js';
import { TestSetVersion } from './test-set-version.js';

/** One submission scored against one version of the test set. */
@Entity('evaluations')
@Unique(['submissionId', 'testSetId'])
@Index(['dueAt'], { where: `status IN ('queued', 'running')` })
@Check(
  'scored_has_finite_score',
  `(status = 'scored') = (result IS NOT NULL AND score IS NOT NULL AND abs(score) < 'Infinity')`,
)
export class Evaluation extends Job<'scored' | 'valid'> {
  @Column('uuid')
  submissionId!: string;

  @ManyToOne(() => Submission, { nullable: false, onDelete: 'CASCADE' })
  submission!: Submission;

  @Column('uuid')
  @Index()
  testSetId!: string;

  @ManyToOne(() => TestSetVersion, { nullable: false })
  testSet!: TestSetVersion;

  /** Which file was read as which task and seed. */
  @Column('json', { default: [] })
  files!: Outcome['files'];

  @Column('json', { default: [] })
  ignored!: string[];

  /** `json` and not `jsonb`, which would reorder the tasks. */
  @Column('json', { nullable: true })
  result!: Result | null;

  /** Warnings that depend on the labels, and so are results. */
  @Column('json', { default: [] })
  findings!: Problem[];

  /** For the suite and each task, what ranking and comparing need beside the replicates. */
  @Column('json', { default: [] })
  spreads!: Omit<Spread, 'replicates'>[];

  /** The suite's median. */
  @Column('double precision', { nullable: true })
  score!: number | null;
}
