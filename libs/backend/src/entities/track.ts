import { Column, Entity, ManyToOne, Unique } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Row } from './row.js';

/** Its tasks are in each version of a test set, since changing them changes the scores. */
@Entity('tracks')
@Unique(['benchmarkId', 'name'])
export class Track extends Row {
  @Column('uuid')
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  @Column('text')
  name!: string;
}
