import type { Feedback, PhaseState, Quota } from '@holdout/rules';
import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Row } from './row.js';

/** `PhaseState` says what the columns that the rules keep mean. */
@Entity('phases')
@Unique(['benchmarkId', 'name'])
export class Phase extends Row implements PhaseState {
  @Column('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  @Column('text')
  name!: string;

  /** The phase's place in the definition's list. */
  @Column('integer')
  position!: number;

  @Column('text', { default: 'upcoming' })
  toldStatus!: PhaseState['toldStatus'];

  @Column('text')
  feedback!: Feedback;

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
  final!: PhaseState['final'];

  @Column('timestamptz', { nullable: true })
  revealAt!: Date | null;

  @Column('text', { nullable: true })
  revealEvery!: PhaseState['revealEvery'];

  @Column('timestamptz', { nullable: true })
  periodEnd!: Date | null;

  @Column('text')
  revealEntries!: PhaseState['revealEntries'];

  /** How many reveals there have been. */
  @Column('integer', { default: 0 })
  reveals!: number;

  @Column('timestamptz', { array: true, default: '{}' })
  revealTimes!: PhaseState['revealTimes'];

  /** The score at which the organiser calls the benchmark solved. */
  @Column('double precision', { nullable: true })
  ceiling!: number | null;

  /** The version of the test set that submissions are scored against. */
  @Column('integer')
  liveVersion!: number;

  @Column('integer', { default: 0 })
  lastVersion!: number;

  @Column('integer', { default: 0 })
  pushedVersion!: number;

  @Column('timestamptz', { nullable: true })
  revealedAt!: Date | null;

  @Column('integer', { nullable: true })
  revealedVersion!: number | null;

  @Column('timestamptz', { nullable: true })
  settledAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  handledRevealAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  madeDueAt!: Date | null;
}
