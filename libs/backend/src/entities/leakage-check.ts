import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Job } from './job.js';
import { TestSetVersion } from './test-set-version.js';

/** A version's leakage audit. Running the audit again replaces the row. */
@Entity('leakage_checks')
@Unique(['testSetId'])
export class LeakageCheck extends Job<'audited'> {
  @Column('uuid')
  testSetId!: string;

  @ManyToOne(() => TestSetVersion, { nullable: false, onDelete: 'CASCADE' })
  testSet!: TestSetVersion;

  /** Each blob is a `KeptReport`, which holds the test examples' text. */
  @Column('json', { default: [] })
  reports!: { task: string; blob: string }[];
}
