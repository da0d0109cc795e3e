import type { Breakdown, Result, ResampledScore } from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import type { Part } from '@holdout/rules';
import { Check, Column, Entity, ManyToOne, PrimaryColumn } from 'typeorm';
import { Evaluation } from './evaluation.js';

/** What ranking and comparing need of a score, beside its replicates. */
export type Spread = Omit<ResampledScore, 'replicates'>;

/** All that an evaluation found which depends on the labels, but for its `SliceScore`s. */
@Entity('scores')
@Check('median_is_finite', `abs(median) < 'Infinity'`)
export class Scores {
  @PrimaryColumn('uuid')
  evaluationId!: string;

  @ManyToOne(() => Evaluation, { nullable: false, onDelete: 'CASCADE' })
  evaluation!: Evaluation;

  @PrimaryColumn('text')
  part!: Part;

  /** The suite's median over the seeds. */
  @Column('double precision')
  median!: number;

  /** Without breakdowns and slices. `json` and not `jsonb`, which would reorder the tasks. */
  @Column('json')
  result!: Result;

  /** By the name of each task that has one. With many classes they take megabytes. */
  @Column('json', { default: {}, select: false })
  breakdowns!: Record<string, Breakdown[]>;

  /** Warnings about the result. */
  @Column('json')
  findings!: Problem[];

  /** For the suite and each task. */
  @Column('json')
  spreads!: Spread[];
}
