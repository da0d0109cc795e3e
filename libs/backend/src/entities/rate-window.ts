import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Attempts counted against one rate limit, shared by all API processes. */
@Entity('rate_windows')
export class RateWindow {
  /** A hash of the limit and of whom it is on. */
  @PrimaryColumn('text')
  key!: string;

  @Column('integer')
  attempts!: number;

  @Column('timestamptz')
  expiresAt!: Date;
}
