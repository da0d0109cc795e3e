import type { PhaseDefinition, Quota } from '@holdout/benchmark';
import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Row } from './row.js';

@Entity('phases')
@Unique(['benchmarkId', 'name'])
export class Phase extends Row {
  @Column('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  @Column('text')
  name!: string;

  @Column('text')
  feedback!: PhaseDefinition['feedback'];

  @Column('json')
  quota!: Quota;

  /** The score at which the organiser calls the benchmark solved. */
  @Column('double precision', { nullable: true })
  ceiling!: number | null;

  /** The version of the test set that submissions are scored against. */
  @Column('integer')
  liveVersion!: number;
}
