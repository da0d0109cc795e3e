import type { User } from '@holdout/backend';
import { Controller, Delete, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  versionParam,
  noticeSchema,
  phaseQuery,
  type Notice,
} from '../../platform/http/schemas.js';
import { PurgeService } from './purge.service.js';

const purgeQuery = phaseQuery.extend({
  confirm: z.string().optional().describe('The id, version or slug once more.'),
});
type PurgeQuery = z.infer<typeof purgeQuery>;

@Controller('api/v1')
export class PurgeController {
  constructor(private readonly purge: PurgeService) {}

  @Delete('submissions/:id')
  @Route({ summary: 'Purge a submission and its files', access: 'admin', returns: noticeSchema })
  purgeSubmission(
    @Caller() caller: User,
    @Param('id') id: string,
    @Query({ schema: purgeQuery }) query: PurgeQuery,
  ): Promise<Notice> {
    return this.purge.submission(caller, id, query.confirm);
  }

  @Delete('benchmarks/:slug/versions/:version')
  @Route({ summary: 'Purge a version that is not live', access: 'admin', returns: noticeSchema })
  purgeVersion(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: purgeQuery }) query: PurgeQuery,
  ): Promise<Notice> {
    return this.purge.version(caller, slug, version, query);
  }

  @Delete('benchmarks/:slug')
  @Route({
    summary: 'Purge a benchmark and all that was sent to it',
    access: 'admin',
    returns: noticeSchema,
  })
  purgeBenchmark(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: purgeQuery }) query: PurgeQuery,
  ): Promise<Notice> {
    return this.purge.benchmark(caller, slug, query.confirm);
  }
}
