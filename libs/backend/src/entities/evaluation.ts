import type { Outcome } from '@holdout/benchmark';
import { Column, Entity, Index, ManyToOne, Unique } from 'typeorm';
import { Job } from './job.js';
import { Submission } from './submission.js';
import { TestSetVersion } from './test-set-version.js';

/** One submission scored against one version of the test set. */
@Entity('evaluations')
@Unique(['submissionId', 'testSetId'])
@Index(['dueAt'], { where: `status IN ('queued', 'running')` })
@Index(['finishedAt'], { where: `status = 'scored' AND NOT is_background` })
@Index(['status', 'finishedAt'], { where: `status = 'failed'` })
@Index(['turn', 'createdAt', 'id'], { where: `status = 'queued'` })
export class Evaluation extends Job<'scored' | 'valid' | 'cancelled'> {
  @Column('uuid')
  submissionId!: string;

  @ManyToOne(() => Submission, { nullable: false, onDelete: 'CASCADE' })
  submission!: Submission;

  @Column('uuid')
  @Index()
  testSetId!: string;

  @ManyToOne(() => TestSetVersion, { nullable: false })
  testSet!: TestSetVersion;

  /** The round in which it is taken: see turns.ts. */
  @Column('integer', { default: 0 })
  turn!: number;

  /** Which file was read as which task and seed. */
  @Column('json', { default: [] })
  files!: Outcome['files'];

  @Column('json', { default: [] })
  ignored!: string[];

  /** A hash of each run's predictions, to find copies. */
  @Column('text', { array: true, default: [], select: false })
  @Index({ type: 'gin' })
  fingerprints!: string[];

  /** What the organiser's programs printed. It may hold labels. */
  @Column('text', { nullable: true })
  programLogBlob!: string | null;
}
