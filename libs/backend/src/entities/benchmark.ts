import type { Settings } from '@holdout/rules';
import { Column, Entity } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Row } from './row.js';

@Entity('benchmarks')
export class Benchmark extends Row implements Settings {
  @Column('text', { unique: true })
  slug!: string;

  @Column('text')
  title!: string;

  /** Markdown. */
  @Column('text', { default: '' })
  description!: string;

  /** A draft is for its organisers alone. An archived one can be read, and not entered. */
  @Column('text', { default: 'published' })
  status!: Settings['status'];

  @Column('text', { default: 'public' })
  visibility!: Settings['visibility'];

  /** Files for whoever may see the benchmark, by their base names. */
  @Column('json', { default: [] })
  downloads!: StoredFile[];

  /** Markdown files, by the names in their addresses. */
  @Column('json', { default: [] })
  pages!: (StoredFile & { title: string; file: string })[];

  /** Shown with the downloads. A corpus that holds it has taken in the public files. */
  @Column('text', { default: '' })
  canary!: string;

  /** What the organiser asks of each submission. */
  @Column('json', { default: [] })
  fields!: Settings['fields'];

  @Column('integer', { nullable: true })
  maxTeamSize!: number | null;

  @Column('boolean', { default: false })
  teamsLocked!: boolean;

  /** What each person must accept before submitting. */
  @Column('text', { nullable: true })
  terms!: string | null;

  @Column('json', { default: [] })
  withheldDownloads!: string[];

  @Column('integer', { default: 1 })
  revision!: number;
}
