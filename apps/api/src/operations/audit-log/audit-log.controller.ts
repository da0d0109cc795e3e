import { Controller, Get, Param, Query } from '@nestjs/common';
import { Route } from '../../platform/access/route.js';
import { pageQuery, type PageQuery } from '../../platform/http/schemas.js';
import { auditLogSchema, AuditLogService, type AuditLog } from './audit-log.service.js';

@Controller('api/v1')
export class AuditLogController {
  constructor(private readonly log: AuditLogService) {}

  @Get('audit-log')
  @Route({
    summary: 'What admins and organisers did, newest first',
    access: 'admin',
    returns: auditLogSchema,
  })
  getAuditLog(@Query({ schema: pageQuery }) page: PageQuery): Promise<AuditLog> {
    return this.log.page(page);
  }

  @Get('benchmarks/:slug/audit-log')
  @Route({ summary: 'The same for one benchmark', access: 'organiser', returns: auditLogSchema })
  getBenchmarkAuditLog(
    @Param('slug') slug: string,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<AuditLog> {
    return this.log.page(page, slug);
  }
}
