import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A worker's sign of life, for admins to read. No job depends on it. */
@Entity('heartbeats')
export class Heartbeat {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  host!: string;

  @Column('integer')
  pid!: number;

  @Column('integer')
  concurrency!: number;

  @Column('timestamptz')
  startedAt!: Date;

  @Column('timestamptz')
  seenAt!: Date;
}
