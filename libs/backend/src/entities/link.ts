import { Column, Entity } from 'typeorm';
import { OwnedRow } from './owned-row.js';

/** A `provider` link goes to the address that someone gave after signing in by OpenID Connect. */
export const LINK_PURPOSES = ['invitation', 'confirmation', 'reset', 'provider'] as const;
export type LinkPurpose = (typeof LINK_PURPOSES)[number];

/** A secret that sets its user's password, or links their identity at the provider, once. */
@Entity('links')
export class Link extends OwnedRow {
  /** SHA-256 of the secret. */
  @Column('text', { unique: true })
  hash!: string;

  @Column('text')
  purpose!: LinkPurpose;

  @Column('timestamptz')
  expiresAt!: Date;
}
