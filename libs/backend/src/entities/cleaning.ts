import type { Reason } from '@holdout/leakage';
import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Job } from './job.js';
import { TestSetVersion } from './test-set-version.js';

/** The latest request to derive from a version one that leaves its flagged examples out. */
@Entity('cleanings')
@Unique(['testSetId'])
export class Cleaning extends Job<'derived'> {
  @Column('uuid')
  testSetId!: string;

  @ManyToOne(() => TestSetVersion, { nullable: false, onDelete: 'CASCADE' })
  testSet!: TestSetVersion;

  @Column('json')
  reasons!: Reason[];

  /** The examples that were flagged when the organiser asked. Later audits do not change them. */
  @Column('json', { select: false })
  examples!: { task: string; id: string }[];

  @Column('integer')
  exampleCount!: number;

  /** The number of the derived version. Null until it exists. */
  @Column('integer', { nullable: true })
  version!: number | null;
}
