import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  auditLogSchema,
  benchmarkLogQuery,
  siteLogQuery,
  type AuditLog,
  type LogQuery,
} from './audit-log.schemas.js';
import { AuditLogService } from './audit-log.service.js';

@Controller('api/v1')
export class AuditLogController {
  constructor(private readonly log: AuditLogService) {}

  @Get('audit-log')
  @Route({
    summary: 'What admins and organisers did, newest first',
    access: 'admin',
    returns: auditLogSchema,
  })
  getAuditLog(@Query({ schema: siteLogQuery }) query: LogQuery): Promise<AuditLog> {
    return this.log.ofSite(query);
  }

  @Get('benchmarks/:slug/audit-log')
  @Route({ summary: 'The same for one benchmark', access: 'organiser', returns: auditLogSchema })
  getBenchmarkAuditLog(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: benchmarkLogQuery }) query: LogQuery,
  ): Promise<AuditLog> {
    return this.log.ofBenchmark(caller, slug, query);
  }
}
