import type { Result, Spread } from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import { Check, Column, Entity, ManyToOne, PrimaryColumn } from 'typeorm';
import { Evaluation } from './evaluation.js';

/** What is shown at once, and what waits for a reveal. The feedback policy says which rows each is of. */
export type Part = 'open' | 'sealed';

/** All that an evaluation found which depends on the labels. */
@Entity('scores')
@Check('median_is_finite', `abs(median) < 'Infinity'`)
export class Scores {
  @PrimaryColumn('uuid')
  evaluationId!: string;

  @ManyToOne(() => Evaluation, { nullable: false, onDelete: 'CASCADE' })
  evaluation!: Evaluation;

  @PrimaryColumn('text')
  part!: Part;

  /** The suite's. */
  @Column('double precision')
  median!: number;

  /** `json` and not `jsonb`, which would reorder the tasks. */
  @Column('json')
  result!: Result;

  /** Warnings about the result. */
  @Column('json')
  findings!: Problem[];

  /** For the suite and each task, what ranking and comparing need beside the replicates. */
  @Column('json')
  spreads!: Omit<Spread, 'replicates'>[];
}
