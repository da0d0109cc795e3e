import { Column, Entity } from 'typeorm';
import { OwnedRow } from './owned-row.js';

/** A secret that stands for a user: an API token, or a browser's cookie. */
@Entity('credentials')
export class Credential extends OwnedRow {
  @Column('text')
  kind!: 'token' | 'cookie';

  @Column('text')
  name!: string;

  /** SHA-256 of the secret. */
  @Column('text', { unique: true })
  hash!: string;

  /** Null only for the first admin's token. */
  @Column('timestamptz', { nullable: true })
  expiresAt!: Date | null;
}
