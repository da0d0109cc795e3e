import { Column, Entity, ManyToOne, PrimaryColumn } from 'typeorm';
import { Board } from './board.js';
import type { Budget } from './submission.js';

/** Each team's best entry, every public one, or those that are best for their budget. */
export type Scope = 'best' | 'all' | Budget;

/** The suite's median or mean, or one task's median. */
export type Sort = 'median' | 'mean' | `task:${string}`;

/**
 * One ordering of a board, derived from the scores. It is a row of parallel arrays, so that a
 * rerank writes a few rows however many entries move, and a page is a slice. An empty one has no row.
 */
@Entity('standings')
export class Standings {
  @PrimaryColumn('uuid')
  boardId!: string;

  @ManyToOne(() => Board, { nullable: false, onDelete: 'CASCADE' })
  board!: Board;

  @PrimaryColumn('text')
  scope!: Scope;

  @PrimaryColumn('text')
  sort!: Sort;

  @Column('uuid', { array: true })
  evaluationIds!: string[];

  @Column('integer', { array: true })
  ranks!: number[];

  /** The ends of the rank ranges. Null for an entry whose seeds were all one run. */
  @Column('integer', { array: true })
  bestRanks!: (number | null)[];

  @Column('integer', { array: true })
  worstRanks!: (number | null)[];

  /** What the ranges were made from, kept for the next rerank. Only the scope `all` has them. */
  @Column('double precision', { array: true })
  halfWidths!: number[];
}
