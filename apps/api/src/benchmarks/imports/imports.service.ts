import { audit, Import, isBundle, isFinal, JobQueue, type User } from '@holdout/backend';
import { parseDefinition } from '@holdout/benchmark';
import { quote } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { organises } from '../../platform/access/roles.js';
import { ApiError, explaining, notFound, parseOrRefuse } from '../../platform/http/api-error.js';
import { RateLimiter } from '../../platform/http/rate-limiter.js';
import { isUuid } from '../../platform/http/schemas.js';
import { Uploads } from '../../platform/http/uploads.js';
import { Waiter } from '../../platform/http/waiter.js';
import { ProgramLogs, type ProgramLogView } from '../results/program-logs.js';
import { admitPrograms } from './admit-programs.js';
import { assignDrafts, filesOfBundle } from './find-bundle.js';
import { pushFields, type ImportView, type PushQuery } from './imports.schemas.js';
import {
  gatherFiles,
  neededFiles,
  refuseLargePages,
  refuseStrays,
  withBundleFiles,
  withHeldFiles,
} from './push-files.js';

const IF_TOO_LARGE =
  'Compress the files with gzip, or push without `train` and `validation`: `holdout audit` ' +
  'works on your own machine, with no upload.';

@Injectable()
export class ImportsService {
  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
    private readonly uploads: Uploads,
    private readonly waiter: Waiter,
    private readonly limiter: RateLimiter,
    private readonly logs: ProgramLogs,
  ) {}

  async push(
    caller: User,
    slug: string,
    query: PushQuery,
    request: FastifyRequest,
  ): Promise<ImportView> {
    await this.limiter.count('uploads', caller.id, request);
    const dryRun = query.dryRun === 'true';
    const receiving = this.receive(caller, slug, query, request);
    const content = await this.loggingRefusal(caller, { slug, dryRun }, receiving);
    return this.enqueue(caller, { slug, ...content, dryRun, basedOn: query.basedOn }, request);
  }

  async confirm(caller: User, id: string, request: FastifyRequest): Promise<ImportView> {
    const { status, slug, definition, files, revision } = await this.find(caller, id);
    if (status !== 'valid') {
      throw new ApiError(
        409,
        'not-valid',
        'Only a dry run that ended as `valid` can be confirmed.',
      );
    }
    await this.limiter.count('uploads', caller.id, request);
    return this.enqueue(caller, { slug, definition, files, basedOn: revision }, request);
  }

  async get(caller: User, id: string, wait: number, request: FastifyRequest): Promise<ImportView> {
    const isDone = async (): Promise<boolean> => isFinal((await this.find(caller, id)).status);
    await this.waiter.until(isDone, wait, request);
    return present(await this.find(caller, id));
  }

  async programLog(caller: User, id: string): Promise<ProgramLogView> {
    const job = await this.find(caller, id);
    return this.logs.read(caller, job.slug, job, { import: job.id });
  }

  /** Stores a job that has been admitted, and sends it to a worker. */
  async insert(
    userId: string,
    fields: Partial<Import> & Pick<Import, 'files'>,
    request: FastifyRequest,
  ): Promise<Import> {
    // The rules compare `createdAt` with dates, so it goes by the clock that stamps submissions.
    const stamps = { userId, requestId: request.id, createdAt: new Date() };
    const job = this.db.manager.create(Import, { ...fields, ...stamps, revision: null });
    await this.db.transaction(async (manager) => {
      await this.uploads.hold(manager, fields.files);
      await manager.insert(Import, job);
    });
    await this.queue.deliver('import', job);
    return job;
  }

  private async receive(
    caller: User,
    slug: string,
    query: PushQuery,
    request: FastifyRequest,
  ): Promise<Pick<Import, 'definition' | 'files'>> {
    const keepsFiles = query.keepFiles === 'true';
    const bundled = await filesOfBundle(this.db.manager, caller, query.bundle);
    const holdsFiles = keepsFiles || query.bundle !== undefined;
    const upload = await this.uploads.receive(request, {
      needsFile: !holdsFiles,
      ifTooLarge: IF_TOO_LARGE,
    });
    const { definition } = parseOrRefuse(pushFields, upload.fields);
    const parsed = await explaining('invalid-definition', () => parseDefinition(definition));
    if (parsed.slug !== slug) {
      const detail = `The definition is of ${quote(parsed.slug)}, but was sent to ${quote(slug)}.`;
      throw new ApiError(422, 'slug-mismatch', detail);
    }
    const named = keepsFiles ? await withHeldFiles(this.db.manager, parsed) : neededFiles(parsed);
    const needed = withBundleFiles(named, bundled);
    if (query.bundle) await assignDrafts(this.db.manager, query.bundle, slug);
    if (holdsFiles) refuseStrays(needed, upload.files);
    const files = gatherFiles(needed, upload.files);
    refuseLargePages(parsed, files);
    return { definition, files };
  }

  /** The worker puts the push to the rules, and logs what came of it. */
  private async enqueue(
    { id: userId }: User,
    push: Partial<Import> & Pick<Import, 'slug' | 'definition' | 'files'>,
    request: FastifyRequest,
  ): Promise<ImportView> {
    const admitting = admitPrograms(this.db.manager, { ...push, userId });
    const environments = await this.loggingRefusal({ id: userId }, push, admitting);
    return present(await this.insert(userId, { ...push, environments }, request));
  }

  private async loggingRefusal<Result>(
    caller: Pick<User, 'id'>,
    { slug, dryRun }: { slug: string; dryRun?: boolean },
    step: Promise<Result>,
  ): Promise<Result> {
    try {
      return await step;
    } catch (error) {
      if (error instanceof ApiError && [403, 422].includes(error.status) && !dryRun) {
        const about = { benchmark: slug, details: { reason: error.code } };
        await audit(this.db.manager, caller, 'push-refused', about);
      }
      throw error;
    }
  }

  private async find(caller: User, id: string): Promise<Import> {
    const job = isUuid(id) && (await this.db.manager.findOneBy(Import, { id }));
    if (job && !isBundle(job) && (await organises(this.db.manager, caller, job.slug))) return job;
    throw notFound('import', id);
  }
}

function present({
  id,
  slug,
  status,
  revision,
  changes,
  problems,
  warnings,
  versions,
  programLogBlob,
}: Import): ImportView {
  const hasProgramLog = Boolean(programLogBlob);
  // Only a bundle ends in another status, and it has routes of its own.
  const shown = status as ImportView['status'];
  return {
    id,
    slug,
    status: shown,
    revision,
    changes,
    problems,
    warnings,
    versions,
    hasProgramLog,
  };
}
