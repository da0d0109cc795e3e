import { Check, Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('site')
@Check('site_has_one_row', 'id = 1')
export class Site {
  @PrimaryColumn('smallint')
  id!: number;

  /** The data key, encrypted under HOLDOUT_SECRET. */
  @Column('bytea')
  wrappedKey!: Buffer;

  /** Whether a blob store has been marked as this site's. After that, an empty store is refused. */
  @Column('boolean', { default: false })
  hasStore!: boolean;

  /** Whether the API last started with a mail server. A worker that has none itself queues news by this. */
  @Column('boolean', { default: false })
  sendsMail!: boolean;
}
