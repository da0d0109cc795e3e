import { Column, Entity, Index, ManyToOne } from 'typeorm';
import { Benchmark } from './benchmark.js';
import { Row } from './row.js';

@Entity('teams')
@Index(['benchmarkId', 'name'], { unique: true, where: 'namesake_id IS NULL' })
export class Team extends Row {
  @Column('uuid')
  @Index()
  benchmarkId!: string;

  @ManyToOne(() => Benchmark, { nullable: false, onDelete: 'CASCADE' })
  benchmark!: Benchmark;

  @Column('text')
  name!: string;

  /** The user whose name it bears, until it is given one of its own. */
  @Column('uuid', { nullable: true })
  namesakeId!: string | null;

  /** What the public sees in place of the name. */
  @Column('text', { nullable: true })
  alias!: string | null;

  /** SHA-256 of the code that lets a person join. */
  @Column('text', { nullable: true, unique: true })
  codeHash!: string | null;

  @Column('timestamptz', { nullable: true })
  codeExpiresAt!: Date | null;
}
