import { Column, Entity, Unique } from 'typeorm';
import { OwnedRow } from './owned-row.js';

/** Who a user is at an OpenID Connect provider. */
@Entity('identities')
@Unique(['issuer', 'subject'])
export class Identity extends OwnedRow {
  @Column('text')
  issuer!: string;

  @Column('text')
  subject!: string;
}
