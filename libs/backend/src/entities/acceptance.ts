import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { OwnedRow } from './owned-row.js';

/** That a user accepted a benchmark's terms, and when. */
@Entity('acceptances')
@Unique(['benchmarkId', 'userId', 'termsVersion'])
export class Acceptance extends OwnedRow {
  @Column('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  /** A hash of the text, which the audit log holds. */
  @Column('text')
  termsVersion!: string;
}
