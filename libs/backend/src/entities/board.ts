import type { BoardKind } from '@holdout/rules';
import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Row } from './row.js';
import { TestSetVersion } from './test-set-version.js';
import { Track } from './track.js';

export interface Resolution {
  topUnresolved: boolean | null;
  nearCeiling: boolean | null;
  saturated: boolean | null;
  detectableGap: number | null;
}

/** A leaderboard of one track on one version of a phase's test set. */
@Entity('boards')
@Unique(['testSetId', 'trackId', 'kind'])
export class Board extends Row {
  @Column('uuid')
  testSetId!: string;

  @ManyToOne(() => TestSetVersion, { nullable: false, onDelete: 'CASCADE' })
  testSet!: TestSetVersion;

  @Column('uuid')
  trackId!: string;

  @ManyToOne(() => Track, { nullable: false, onDelete: 'CASCADE' })
  track!: Track;

  @Column('text')
  kind!: BoardKind;

  /** Raised in the same transaction as anything that changes the ranking. */
  @Column('integer', { default: 0 })
  revision!: number;

  /** The revision that the stored standings show. */
  @Column('integer', { default: 0 })
  rankedRevision!: number;

  /** How well the benchmark tells its leaders apart. Null until it has been ranked. */
  @Column('json', { nullable: true })
  resolution!: Resolution | null;
}
