import { audit, BlobStore, isFinal, type Import, type User } from '@holdout/backend';
import { TERMS_FILE } from '@holdout/benchmark';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { organises } from '../../platform/access/roles.js';
import { ApiError, parseOrRefuse } from '../../platform/http/api-error.js';
import { RateLimiter } from '../../platform/http/rate-limiter.js';
import { Uploads } from '../../platform/http/uploads.js';
import { Waiter } from '../../platform/http/waiter.js';
import { bundleFields, type BundleView } from './bundles.schemas.js';
import { findDraft } from './find-bundle.js';
import { ImportsService } from './imports.service.js';

const IF_TOO_LARGE = 'Leave large public data out of it, and link to that from a page.';

/** A worker converts a bundle, since it holds labels. That changes no benchmark until it is pushed. */
@Injectable()
export class BundlesService {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
    private readonly imports: ImportsService,
    private readonly uploads: Uploads,
    private readonly waiter: Waiter,
    private readonly limiter: RateLimiter,
  ) {}

  async convert(caller: User, slug: string, request: FastifyRequest): Promise<BundleView> {
    if (!(await organises(this.db.manager, caller, slug))) {
      const detail =
        'Only an admin may do this, or an organiser of the benchmark that `slug` names.';
      throw new ApiError(403, 'forbidden', detail);
    }
    if (!caller.isAdmin && !caller.mayPushPrograms) {
      const detail = 'A bundle has a program. Ask an admin to allow you to push programs.';
      throw new ApiError(403, 'programs-not-allowed', detail);
    }
    await this.limiter.count('uploads', caller.id, request);
    const { fields, files } = await this.uploads.receive(request, { ifTooLarge: IF_TOO_LARGE });
    parseOrRefuse(bundleFields, fields);
    if (files.length > 1) throw new ApiError(400, 'invalid-request', 'Send the bundle as one zip.');
    const bundle = { slug, definition: '', files, dryRun: true };
    const job = await this.imports.insert(caller.id, bundle, request);
    const about = { benchmark: slug || undefined, details: { bundle: job.id } };
    await audit(this.db.manager, caller, 'bundle-sent', about);
    return this.present(job);
  }

  async get(caller: User, id: string, wait: number, request: FastifyRequest): Promise<BundleView> {
    const find = (): Promise<Import> => findDraft(this.db.manager, caller, id, 'bundle');
    await this.waiter.until(async () => isFinal((await find()).status), wait, request);
    return this.present(await find());
  }

  private async present(job: Import): Promise<BundleView> {
    const { id, definition, files, problems, warnings } = job;
    const status = job.status as BundleView['status'];
    const file = status === 'converted' && files.find(({ name }) => name === TERMS_FILE);
    const terms = file ? (await this.blobs.read(file.blob)).toString().trimEnd() : null;
    return { id, status, definition: definition || null, terms, problems, warnings };
  }
}
