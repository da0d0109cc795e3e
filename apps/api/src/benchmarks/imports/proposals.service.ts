import { posix } from 'node:path';
import {
  audit,
  BlobStore,
  isFinal,
  PROPOSAL_REPORT,
  PROPOSAL_UPLOAD,
  proposedFrom,
  type Import,
  type StoredFile,
  type User,
} from '@holdout/backend';
import type { ProposalChoices, ProposalReport } from '@holdout/benchmark';
import { Injectable, type StreamableFile } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { notFound, parseOrRefuse } from '../../platform/http/api-error.js';
import { attachment } from '../../platform/http/attachment.js';
import { RateLimiter } from '../../platform/http/rate-limiter.js';
import { Uploads } from '../../platform/http/uploads.js';
import { Waiter } from '../../platform/http/waiter.js';
import { findDraft } from './find-bundle.js';
import { ImportsService } from './imports.service.js';
import { proposalFields, type ProposalView } from './proposals.schemas.js';

const IF_TOO_LARGE = 'Compress it with gzip, and leave out the training data.';

/** A worker reads the file, since it holds labels. No benchmark changes until the proposal is pushed. */
@Injectable()
export class ProposalsService {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
    private readonly imports: ImportsService,
    private readonly uploads: Uploads,
    private readonly waiter: Waiter,
    private readonly limiter: RateLimiter,
  ) {}

  async create(caller: User, request: FastifyRequest): Promise<ProposalView> {
    await this.limiter.count('uploads', caller.id, request);
    const upload = await this.uploads.receive(request, { ifTooLarge: IF_TOO_LARGE });
    const { choices = {} } = parseOrRefuse(proposalFields, upload.fields);
    const files = upload.files.map((file) => ({ ...file, name: PROPOSAL_UPLOAD + file.name }));
    return this.enqueue(caller, files, choices, request);
  }

  async correct(
    caller: User,
    id: string,
    choices: ProposalChoices,
    request: FastifyRequest,
  ): Promise<ProposalView> {
    return this.enqueue(caller, proposedFrom(await this.find(caller, id)), choices, request);
  }

  async get(
    caller: User,
    id: string,
    wait: number,
    request: FastifyRequest,
  ): Promise<ProposalView> {
    const isDone = async (): Promise<boolean> => isFinal((await this.find(caller, id)).status);
    await this.waiter.until(isDone, wait, request);
    return this.present(await this.find(caller, id));
  }

  /** No route gives labels back, not even to whoever sent them. */
  async file(caller: User, id: string, path: string): Promise<StreamableFile> {
    const job = await this.find(caller, id);
    const listed = (await this.reportOf(job))?.files.find((one) => one.path === path);
    const file = listed && listed.role !== 'gold' && job.files.find(({ name }) => name === path);
    if (!file) throw notFound('file', path);
    const content = this.blobs.stream(file.blob);
    return attachment(content, posix.basename(path), 'application/octet-stream');
  }

  private find(caller: User, id: string): Promise<Import> {
    return findDraft(this.db.manager, caller, id, 'proposal');
  }

  private async enqueue(
    caller: User,
    files: StoredFile[],
    choices: ProposalChoices,
    request: FastifyRequest,
  ): Promise<ProposalView> {
    const fields = { slug: '', definition: '', files, choices, dryRun: true };
    const job = await this.imports.insert(caller.id, fields, request);
    await audit(this.db.manager, caller, 'proposal-asked', { details: { proposal: job.id } });
    return this.present(job);
  }

  private async reportOf({ files }: Import): Promise<ProposalReport | null> {
    const file = files.find(({ name }) => name === PROPOSAL_REPORT);
    if (!file) return null;
    return JSON.parse((await this.blobs.read(file.blob)).toString()) as ProposalReport;
  }

  private async present(job: Import): Promise<ProposalView> {
    const { id, definition, problems, warnings } = job;
    const status = (job.status === 'converted' ? 'proposed' : job.status) as ProposalView['status'];
    const report = await this.reportOf(job);
    return { id, status, definition: definition || null, report, problems, warnings };
  }
}
