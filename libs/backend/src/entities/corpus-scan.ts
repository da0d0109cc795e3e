import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Row } from './row.js';
import { TestSetVersion } from './test-set-version.js';

export const SCAN_REASONS = ['overlap', 'contaminated', 'possible'] as const;

/** What an organiser found of a version's examples in a corpus, on their own machine. */
@Entity('corpus_scans')
@Unique(['testSetId', 'corpus'])
export class CorpusScan extends Row {
  @Column('uuid')
  testSetId!: string;

  @ManyToOne(() => TestSetVersion, { nullable: false, onDelete: 'CASCADE' })
  testSet!: TestSetVersion;

  @Column('text')
  corpus!: string;

  @Column('boolean')
  canaryFound!: boolean;

  /** The flagged ids. */
  @Column('json')
  tasks!: ({ name: string } & Record<(typeof SCAN_REASONS)[number], string[]>)[];
}
