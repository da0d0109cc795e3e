import { Column, Entity } from 'typeorm';
import { OwnedRow } from './owned-row.js';

export type LinkPurpose = 'invitation' | 'confirmation' | 'reset';

/** A secret that sets its user's password, once. */
@Entity('links')
export class Link extends OwnedRow {
  /** SHA-256 of the secret. */
  @Column('text', { unique: true })
  hash!: string;

  @Column('timestamptz')
  expiresAt!: Date;
}
