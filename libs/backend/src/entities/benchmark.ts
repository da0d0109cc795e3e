import { Column, Entity } from 'typeorm';
import { Row } from './row.js';

@Entity('benchmarks')
export class Benchmark extends Row {
  @Column('text', { unique: true })
  slug!: string;

  @Column('text')
  title!: string;
}
