import type { EventData, EventType } from '@holdout/rules';
import { Column, Entity, Generated, Index, ManyToOne, Unique } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Phase } from './phase.js';
import { Row } from './row.js';
import { Submission } from './submission.js';

/** What news, feeds and webhooks tell of. `recordEvent` writes one, and `tellEvents` words it. */
@Entity('events')
@Unique(['submissionId', 'key'])
@Index(['benchmarkId', 'type', 'serial'])
export class BenchmarkEvent extends Row {
  /** Orders the events. It is never shown, since its gaps would tell of hidden ones. */
  @Column('integer')
  @Generated('increment')
  serial!: number;

  @Column('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  @Column('uuid', { nullable: true })
  @Index()
  phaseId!: string | null;

  @ManyToOne(() => Phase, { onDelete: 'CASCADE' })
  phase!: Phase | null;

  @Column('uuid', { nullable: true })
  submissionId!: string | null;

  @ManyToOne(() => Submission, { onDelete: 'CASCADE' })
  submission!: Submission | null;

  /** Names what can happen to an entry only once. */
  @Column('text', { nullable: true })
  key!: string | null;

  @Column('text')
  type!: EventType;

  @Column('json')
  data!: EventData[EventType];

  /** When it happened. A phase closes at its deadline, even if the server was down then. */
  @Column('timestamptz')
  at!: Date;

  /** When an announcement was last edited. */
  @Column('timestamptz', { nullable: true })
  editedAt!: Date | null;
}
