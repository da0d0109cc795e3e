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

  /** In the definition. */
  @Column('integer')
  position!: number;

  @Column('text')
  feedback!: PhaseDefinition['feedback'];

  @Column('json')
  quota!: Quota;

  @Column('timestamptz', { nullable: true })
  opens!: Date | null;

  @Column('timestamptz', { nullable: true })
  closes!: Date | null;

  /** The day when the test inputs became public, as YYYY-MM-DD, if the definition says. */
  @Column('text', { nullable: true })
  inputsPublished!: string | null;

  /** The entry that counts for a team that chose none. */
  @Column('text')
  final!: PhaseDefinition['final'];

  @Column('timestamptz', { nullable: true })
  revealAt!: Date | null;

  @Column('text')
  revealEntries!: PhaseDefinition['reveal']['entries'];

  /** How many reveals there have been. The revealed board shows the latest. */
  @Column('integer', { default: 0 })
  reveals!: number;

  /** The score at which the organiser calls the benchmark solved. */
  @Column('double precision', { nullable: true })
  ceiling!: number | null;

  /** The version of the test set that submissions are scored against. */
  @Column('integer')
  liveVersion!: number;

  /** The highest number given out. A purged version's is not used again. */
  @Column('integer', { default: 0 })
  lastVersion!: number;
}
