import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { OwnedRow } from './owned-row.js';

/** Someone who was invited to a benchmark, by name or on a roster. */
@Entity('participants')
@Unique(['benchmarkId', 'userId'])
export class Participant extends OwnedRow {
  @Column('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;
}
