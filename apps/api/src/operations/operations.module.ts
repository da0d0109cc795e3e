import { Module } from '@nestjs/common';
import { SubmissionsModule } from '../submissions/submissions.module.js';
import { AuditLogController } from './audit-log/audit-log.controller.js';
import { AuditLogService } from './audit-log/audit-log.service.js';
import { HealthController } from './health/health.controller.js';
import { HealthService } from './health/health.service.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { MetricsService } from './metrics/metrics.service.js';
import { DeliveriesService } from './outbox/deliveries.service.js';
import { OutboxController } from './outbox/outbox.controller.js';
import { WebhooksService } from './outbox/webhooks.service.js';
import { PurgeController } from './purge/purge.controller.js';
import { PurgeService } from './purge/purge.service.js';
import { SystemController } from './system/system.controller.js';
import { SystemService } from './system/system.service.js';

/** What an operator needs: health, metrics, the audit log, the outbox and purges. */
@Module({
  imports: [SubmissionsModule],
  controllers: [
    AuditLogController,
    HealthController,
    MetricsController,
    OutboxController,
    PurgeController,
    SystemController,
  ],
  providers: [
    AuditLogService,
    DeliveriesService,
    HealthService,
    MetricsService,
    PurgeService,
    SystemService,
    WebhooksService,
  ],
})
export class OperationsModule {}
