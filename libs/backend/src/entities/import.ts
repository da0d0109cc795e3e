import type { ProposalChoices } from '@holdout/benchmark';
import type { Consequence } from '@holdout/rules';
import { Column, Entity, Index, ManyToOne } from 'typeorm';
import type { StoredFile } from '../blobs/index.js';
import { Job } from './job.js';
import { User } from './user.js';

/**
 * One push of a definition with its gold files. Nothing changes unless all of it is good.
 *
 * A dry run that starts with no definition is a bundle of another platform. Its one file is then
 * `converted` into a definition and files, which a push can take. With `choices` it is a
 * proposal, which is made in the same way from a labelled file, and keeps that for corrections.
 */
@Entity('imports')
@Index(['dueAt'], { where: `status IN ('queued', 'running')` })
export class Import extends Job<'imported' | 'valid' | 'converted'> {
  @Column('text')
  slug!: string;

  @Column('uuid')
  userId!: string;

  @ManyToOne(() => User, { nullable: false })
  user!: User;

  /** The text of benchmark.yaml. */
  @Column('text')
  definition!: string;

  /** Named by their paths in the definition. */
  @Column('json')
  files!: StoredFile[];

  @Column('json', { default: [] })
  versions!: { phase: string; version: number; isNew: boolean; isLive: boolean }[];

  /** A dry run changes nothing, and ends as `valid` if the push would succeed. */
  @Column('boolean', { default: false })
  dryRun!: boolean;

  /** The benchmark's revision that the definition was edited from, if the sender said. */
  @Column('integer', { nullable: true })
  basedOn!: number | null;

  /** The benchmark's revision after the push, or the one that a dry run was judged against. */
  @Column('integer', { nullable: true })
  revision!: number | null;

  @Column('json', { default: [] })
  changes!: Consequence[];

  /** What a worker needs to run its programs. */
  @Column('text', { array: true, default: [] })
  environments!: string[];

  /** What the organiser's programs printed. It may hold labels. */
  @Column('text', { nullable: true })
  programLogBlob!: string | null;

  /** What the sender of a proposal has settled. */
  @Column('json', { nullable: true })
  choices!: ProposalChoices | null;
}

/** Among a proposal's files, the folder of the upload, which comes first. */
export const PROPOSAL_UPLOAD = 'upload/';
/** It quotes the upload, so it is an encrypted blob and not a column. */
export const PROPOSAL_REPORT = 'report.json';

export const proposedFrom = ({ files }: Import): StoredFile[] =>
  files.filter(({ name }) => name.startsWith(PROPOSAL_UPLOAD));

export const isBundle = ({ definition, status }: Import): boolean =>
  definition === '' || status === 'converted';
