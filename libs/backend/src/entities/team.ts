import { Column, Entity, Index, ManyToOne } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Row } from './row.js';

@Entity('teams')
export class Team extends Row {
  @Column('uuid')
  @Index()
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  @Column('text')
  name!: string;
}
