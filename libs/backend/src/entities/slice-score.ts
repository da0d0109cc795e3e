import type { SliceName, SliceResult } from '@holdout/benchmark';
import type { Part } from '@holdout/rules';
import { Column, Entity, ManyToOne, PrimaryColumn } from 'typeorm';
import { Evaluation } from './evaluation.js';
import type { Spread } from './scores.js';

/** A slice of a test set, with its size. */
export type Slice = SliceName & Pick<SliceResult, 'examples'>;

/**
 * An evaluation's score on one slice. It is kept apart from `Scores`, so that a rerank, or a
 * board page that shows no slice, reads none.
 */
@Entity('slice_scores')
export class SliceScore {
  @PrimaryColumn('uuid')
  evaluationId!: string;

  @ManyToOne(() => Evaluation, { nullable: false, onDelete: 'CASCADE' })
  evaluation!: Evaluation;

  @PrimaryColumn('text')
  part!: Part;

  /** See `sliceId`. The slice's `Replicates` have it as their `task`. */
  @PrimaryColumn('text')
  sliceId!: string;

  /** Its place among the slices of the result. */
  @Column('integer')
  position!: number;

  @Column('json')
  slice!: Slice;

  /** Null if the slice could not be scored. It then has no `spread` either. */
  @Column('json', { nullable: true })
  score!: SliceResult['score'];

  @Column('json', { nullable: true })
  spread!: Spread | null;
}
