import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { OwnedRow } from './owned-row.js';

@Entity('organisers')
@Unique(['benchmarkId', 'userId'])
export class Organiser extends OwnedRow {
  @Column('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;
}
