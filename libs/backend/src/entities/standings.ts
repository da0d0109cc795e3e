import { Column, Entity, ManyToOne, PrimaryColumn } from 'typeorm';
import { Board } from './board.js';

/** Each team's best entry, or every public one. */
export const SCOPES = ['best', 'all'] as const;
export type Scope = (typeof SCOPES)[number];

/**
 * One ordering of a board, derived from the scores. It is a row of parallel arrays, so that a
 * rerank writes a few rows however many entries move, and a page is a slice.
 */
@Entity('standings')
export class Standings {
  @PrimaryColumn('uuid')
  boardId!: string;

  @ManyToOne(() => Board, { nullable: false, onDelete: 'CASCADE' })
  board!: Board;

  @PrimaryColumn('text')
  scope!: Scope;

  @Column('uuid', { array: true })
  evaluationIds!: string[];

  @Column('integer', { array: true })
  ranks!: number[];
}
