import { Column, Entity } from 'typeorm';
import { Row } from './row.js';

@Entity('benchmarks')
export class Benchmark extends Row {
  @Column('text', { unique: true })
  slug!: string;

  @Column('text')
  title!: string;

  @Column('integer', { nullable: true })
  maxTeamSize!: number | null;

  @Column('boolean', { default: false })
  teamsLocked!: boolean;

  /** What each person must accept before submitting. */
  @Column('text', { nullable: true })
  terms!: string | null;
}
