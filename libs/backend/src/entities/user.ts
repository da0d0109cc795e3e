import { Column, Entity } from 'typeorm';
import { Row } from './row.js';

export const USER_STATUSES = ['pending', 'active', 'suspended', 'erased'] as const;

/** The first admin's address. It is no one's mailbox, so no mail and no provider can vouch for it. */
export const PLACEHOLDER_ADDRESS = 'admin@localhost';

@Entity('users')
export class User extends Row {
  /** In lower case. */
  @Column('text', { unique: true })
  email!: string;

  @Column('text')
  name!: string;

  @Column('boolean', { default: false })
  isAdmin!: boolean;

  /** An admin has allowed them to push scoring programs. An admin needs no such permission. */
  @Column('boolean', { default: false })
  mayPushPrograms!: boolean;

  /** Only an active user can sign in. An erased one stays as a nameless row, for its entries' sake. */
  @Column('text')
  status!: (typeof USER_STATUSES)[number];

  /** An admin, a link or an identity provider has vouched that the address is this user's. */
  @Column('boolean')
  emailConfirmed!: boolean;

  @Column('boolean', { default: true })
  newsByMail!: boolean;

  /** Argon2id. */
  @Column('text', { nullable: true })
  passwordHash!: string | null;
}
