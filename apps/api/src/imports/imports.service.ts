import { audit, Import, isFinal, JobQueue, type User } from '@holdout/backend';
import { parseDefinition } from '@holdout/benchmark';
import { quote } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { organises } from '../auth/roles.js';
import { ApiError, explaining, notFound, parseOrRefuse } from '../http/api-error.js';
import { RateLimiter } from '../http/rate-limiter.js';
import { isUuid } from '../http/schemas.js';
import { Uploads } from '../http/uploads.js';
import { Waiter } from '../http/waiter.js';
import { pushFields, type ImportView, type PushQuery } from './imports.schemas.js';
import { gatherFiles, neededFiles, refuseStrays, withHeldFiles } from './push-files.js';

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
  ) {}

  async push(
    caller: User,
    slug: string,
    query: PushQuery,
    request: FastifyRequest,
  ): Promise<ImportView> {
    await this.limiter.count('uploads', caller.id, request);
    const keepsFiles = query.keepFiles === 'true';
    const upload = await this.uploads.receive(request, {
      needsFile: !keepsFiles,
      ifTooLarge: IF_TOO_LARGE,
    });
    const { definition } = parseOrRefuse(pushFields, upload.fields);
    const parsed = await explaining('invalid-definition', () => parseDefinition(definition));
    if (parsed.slug !== slug) {
      const detail = `The definition is of ${quote(parsed.slug)}, but was sent to ${quote(slug)}.`;
      throw new ApiError(422, 'slug-mismatch', detail);
    }
    const needed = keepsFiles ? await withHeldFiles(this.db.manager, parsed) : neededFiles(parsed);
    if (keepsFiles) refuseStrays(needed, upload.files);
    const files = gatherFiles(needed, upload.files);
    const job = this.db.manager.create(Import, {
      slug,
      userId: caller.id,
      definition,
      files,
      requestId: request.id,
    });
    await this.db.transaction(async (manager) => {
      await this.uploads.hold(manager, files);
      await manager.insert(Import, job);
      await audit(manager, caller, 'benchmark-pushed', {
        benchmark: slug,
        details: { import: job.id },
      });
    });
    await this.queue.deliver('import', job);
    return present(job);
  }

  async get(caller: User, id: string, wait: number, request: FastifyRequest): Promise<ImportView> {
    const load = async (): Promise<Import> => {
      const job = isUuid(id) && (await this.db.manager.findOneBy(Import, { id }));
      if (!job || !(await organises(this.db.manager, caller, job.slug)))
        throw notFound('import', id);
      return job;
    };
    await this.waiter.until(async () => isFinal((await load()).status), wait, request);
    return present(await load());
  }
}

function present({ id, slug, status, problems, warnings, versions }: Import): ImportView {
  return { id, slug, status, problems, warnings, versions };
}
